// Beside the timeline: the selection's main topics and sources, each of which narrows it.

import { get } from "./api.js";
import { button } from "./parts/controls.js";
import { h, own } from "./parts/dom.js";
import { number, typeLabel } from "./parts/words.js";
import { region } from "./region.js";
import { go, selection, state } from "./state.js";
import { findTopic, topicRow } from "./topic-tree.js";

const SHOWN = 8;

/** Counts by outlet or by kind of source, as rows that choose the source. */
function sourceRows(counts, label = (name) => name) {
  const pairs = Object.entries(counts).sort((a, b) => b[1] - a[1]);
  const row = ([name, count]) => {
    const isChosen = name === state.source;
    const properties = {
      type: "button",
      "aria-pressed": isChosen,
      "data-key": `source ${name}`,
      disabled: name === "unknown",
      onclick: () => go({ source: isChosen ? "" : name }),
    };
    return h(
      "li",
      null,
      h(
        "button.row",
        properties,
        h("span.name", null, own(label(name))),
        h("span.count", null, number(count)),
        h("span.share", { style: { "--share": count / pairs[0][1] } }),
      ),
    );
  };
  const showAll = () => more.replaceWith(...pairs.slice(SHOWN, 500).map(row));
  const more = pairs.length > SHOWN &&
    h("li", null, button(`${number(pairs.length - SHOWN)} more`, showAll, { kind: "link" }));
  return h("ul.rows", null, pairs.slice(0, SHOWN).map(row), more);
}

function sourceSections({ sources, source_types: types }) {
  const isVaried = (counts) => Object.keys(counts).length > 1;
  return [
    isVaried(sources) && h("section", null, h("h2", null, "Sources"), sourceRows(sources)),
    isVaried(types) &&
    h("section", null, h("h2", null, "Kinds of source"), sourceRows(types, typeLabel)),
  ];
}

function topicSection(root) {
  const chosen = findTopic(root, state.topic);
  const topics = (chosen?.children.length ? chosen : root).children;
  const rows = topics.slice(0, SHOWN).map((topic) => h("li", null, topicRow(topic)));
  const all = h("li", null, button("All topics", () => go({ view: "topics" }), { kind: "link" }));
  return rows.length > 0 &&
    h("section", null, h("h2", null, "Topics"), h("ul.rows", null, rows, all));
}

export function facets() {
  const [topics, sources] = [h("div"), h("div")];
  const [showTopics, showSources] = [topics, sources].map((part) => region(part, { quiet: true }));
  return {
    element: h("aside.side", { "aria-label": "Topics and sources" }, topics, sources),
    /** Waits for `main`, the view, so as not to slow it. */
    update(main) {
      const chosen = selection();
      const after = (path, changes) => () => main.then(() => get(path, { ...chosen, ...changes }));
      showTopics(chosen, after("topics", { topic: "", words: 0 }), topicSection);
      showSources(chosen, after("info", { source: "" }), sourceSections);
    },
  };
}
