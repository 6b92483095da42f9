// What happened and when.

import { get } from "../api.js";
import { entryList, quotesOf } from "../entries.js";
import { facets } from "../facets.js";
import { button, empty, iconButton, segmented } from "../parts/controls.js";
import { fill, h } from "../parts/dom.js";
import { clearFilters, region } from "../region.js";
import { go, selection, state } from "../state.js";

const METHODS = { events: "Events", facts: "Facts", updates: "Updates" };
const MEANINGS = {
  events: "What mattered, dated by when it happened",
  facts: "What set each period apart",
  updates: "The points at which the story changed",
};
const [LEAST_DETAIL, MOST_DETAIL] = [-2, 3];

const [tools, list, side] = [h("div.bar.toolbar"), h("div"), facets()];
const show = region(list);
let quotes = [];

export const label = "Timeline";
export const element = h("div.split", null, h("div", null, tools, list), side.element);
export const trail = () => ({ quotes });
export const download = async () => ["timeline", await parameters()];

const method = () => Object.hasOwn(METHODS, state.method) ? state.method : "events";
const detail = () => Math.max(Math.min(parseInt(state.detail) || 0, MOST_DETAIL), LEAST_DETAIL);

/** Each step of detail doubles the dates that the method would give, and adds a sentence to each. */
async function parameters() {
  const [usual, level] = [{ ...selection(), method: method() }, detail()];
  if (!level) return usual;
  const { entries } = await get("timeline", usual);
  const longest = Math.max(1, ...entries.map((entry) => entry.sentences.length));
  const dates = Math.min(Math.ceil(entries.length * 2 ** level), 500) || 1;
  return { ...usual, dates, per_date: Math.max(Math.min(longest + level, 10), 1) };
}

function draw({ entries, upcoming = [], step, reason }) {
  quotes = quotesOf([...entries, ...upcoming]);
  const documents = button("See the documents", () => go({ view: "documents" }));
  return [
    entries.length
      ? entryList(entries, step)
      : empty(reason ?? "There are no entries.", h("div.bar", null, documents, clearFilters())),
    upcoming.length > 0 &&
    [h("h2.divide", null, "Upcoming"), entryList(upcoming, "day", { upcoming: true })],
  ];
}

export function update() {
  const change = (by) => () => go({ detail: detail() + by || "" });
  fill(
    tools,
    segmented(
      "Kind of timeline",
      METHODS,
      method(),
      (name) => go({ method: name === "events" ? "" : name }),
    ),
    h("span.quiet.meaning", null, MEANINGS[method()]),
    h(
      "span.group.end",
      null,
      iconButton("less", "Less detail", change(-1), { disabled: detail() === LEAST_DETAIL }),
      h("span.quiet", null, "Detail"),
      iconButton("add", "More detail", change(1), { disabled: detail() === MOST_DETAIL }),
    ),
  );
  const drawn = show(
    [selection(), method(), detail()],
    async () => get("timeline", await parameters()),
    draw,
  );
  side.update(drawn);
  return drawn;
}
