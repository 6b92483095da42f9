// A period of the interface study.

import { button, dialog, iconButton } from "/static/parts/controls.js";
import { fill, h } from "/static/parts/dom.js";
import { hitList } from "/static/parts/hit-list.js";
import { counted } from "/static/parts/words.js";
import { aidView } from "./aid.js";
import { countdown, heading, once } from "./forms.js";
import { picking } from "./reading.js";
import { act } from "./session.js";

export function searchPage(first) {
  const search = (query, via) => act("search", { query, via });
  const aid = aidView(first.aid, search);
  const [clock, reader] = [countdown(), picking()];
  const field = h("input", { type: "search", "aria-label": "Search", maxlength: 300, dir: "auto" });
  const onsubmit = (event) => {
    event.preventDefault();
    search(field.value, "typed");
  };
  const box = h(
    "fieldset.search-box",
    null,
    field,
    button("Search", null, { type: "submit" }),
    button("Clear", () => search(field.value = "", "typed"), { kind: "plain" }),
  );
  const [results, chosen] = [h("div.results"), h("div.picked")];
  const aidPane = aid && h("section.aid", { "aria-label": "Suggestions" }, aid.element);
  let latest = {};

  function update(view) {
    const isOver = view.seconds_left === 0;
    clock.set(view.seconds_left);
    if (view.query !== latest.query) field.value = view.query;
    box.disabled = isOver;
    if (aidPane) aidPane.inert = isOver;
    aid?.mark(view.query);
    fill(results, isOver ? timeIsUp() : listing(view));
    if (view.query !== latest.query || view.results?.offset !== latest.results?.offset) {
      results.scrollTop = 0;
    }
    reader.update(view);
    fill(chosen, pickedList(view.picked));
    latest = view;
  }

  const finish = () => latest.seconds_left > 0 ? askToFinish() : act("finish");
  const element = h(
    "div.task",
    null,
    h(
      "div.task-bar",
      null,
      h("div", null, heading(first), h("p.quiet", null, first.text)),
      clock.element,
      button(first.button, once(finish), { kind: "primary" }),
    ),
    h(
      "div.panes",
      null,
      aidPane,
      h("section.finding", { "aria-label": "Results" }, h("form", { onsubmit }, box), results),
      h("section.reading", { "aria-label": "Document" }, reader.element, chosen),
    ),
  );
  return { element, update };
}

const timeIsUp = () =>
  h("p.flag", { role: "alert" }, "Time is up. You can still pick from the open document.");

function listing({ results: { hits, distinct, offset, page }, document: shown, opened }) {
  const list = hitList(hits, { open: (quote) => act("open", { document: quote.document }) });
  list.querySelectorAll(".quote").forEach((quote, at) => {
    quote.classList.toggle("open", hits[at].document === shown?.id);
    quote.classList.toggle("seen", opened.includes(hits[at].document));
  });
  const turn = (symbol, label, to) =>
    iconButton(symbol, label, () => act("page", { offset: to }), {
      disabled: to < 0 || to >= distinct,
    });
  const pages = distinct > page && [
    h("span.end", null, `${offset + 1}–${offset + hits.length}`),
    turn("left", "Previous results", offset - page),
    turn("right", "Next results", offset + page),
  ];
  return [h("div.bar.quiet.tally", null, counted(distinct, "document"), pages), list];
}

function pickedList(picked) {
  const item = ({ document: id, sentence, text }) =>
    h(
      "li",
      null,
      h("span", { dir: "auto" }, text),
      iconButton("close", "Drop this sentence", () => act("unpick", { document: id, sentence })),
    );
  return [
    h("h2", null, `${counted(picked.length, "sentence")} picked`),
    h("ol", null, picked.map(item)),
  ];
}

function askToFinish() {
  const asking = dialog(
    "Finish this period?",
    h("p", null, "You still have time, and you cannot come back to it."),
    h(
      "div.bar",
      null,
      button("Keep going", () => asking.close()),
      button("Finish", once(() => act("finish")), { kind: "primary" }),
    ),
  );
}
