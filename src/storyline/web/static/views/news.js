// What is new since the read mark.

import { get } from "../api.js";
import { entryList, quotesOf } from "../entries.js";
import { button, empty } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { counted, dayLabel } from "../parts/words.js";
import { region } from "../region.js";
import { selection } from "../state.js";
import { change, status } from "../story.js";
import { chooseFiles, refresh } from "../uploads.js";

let quotes = [];

export const label = "What’s new";
export const element = h("div.single");
export const trail = () => ({ quotes });
export const download = () => ["news", selection()];

const show = region(element);

function draw({ news: { since, documents, entries }, through }) {
  quotes = quotesOf(entries);
  const isNarrowed = Object.values(selection()).some(Boolean);
  const after = since ? ` since ${dayLabel(since)}` : "";
  if (!entries.length) {
    const looked = documents
      ? `The ${counted(documents, "document")} that came in told nothing new.`
      : "You are up to date.";
    const fetchMore = status.follows
      ? button("Refresh the sources", refresh)
      : button("Add files", chooseFiles);
    return empty(
      `Nothing new${isNarrowed ? " in this selection" : ""}${after}.`,
      h("p", null, looked),
      fetchMore,
    );
  }
  const markRead = () => change("news/read", { through }, { told: () => "Marked as read." });
  return [
    h(
      "div.bar.toolbar",
      null,
      h("h2.title", null, since ? `New${after}` : "The story so far"),
      h("span.quiet", null, `from ${counted(documents, "document")}`),
      h(
        "span.end",
        null,
        isNarrowed
          ? h("span.quiet", null, "Clear the filters to mark it as read")
          : button("Mark as read", markRead, { kind: "primary" }),
      ),
    ),
    entryList(entries, "day"),
  ];
}

export function update() {
  const chosen = selection();
  return show(chosen, () => get("news", chosen), draw);
}
