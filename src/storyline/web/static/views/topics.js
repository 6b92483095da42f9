// The topic tree, and one topic's summary, updates and documents.

import { get } from "../api.js";
import { rename } from "../editing.js";
import { entryList, quotesOf } from "../entries.js";
import { button, empty } from "../parts/controls.js";
import { h, own } from "../parts/dom.js";
import { hitList } from "../parts/hit-list.js";
import { quoteView } from "../parts/quote.js";
import { counted, number, typeLabel } from "../parts/words.js";
import { citing, editable } from "../quoting.js";
import { clearFilters, region } from "../region.js";
import { go, selection, state } from "../state.js";
import { findTopic, topicTree } from "../topic-tree.js";

const DOCUMENTS_SHOWN = 5;
const SOURCES_SHOWN = 6;

const [tree, summary, updates, documents] = [h("div"), h("div"), h("section"), h("section")];
const [showTree, showSummary] = [region(tree, { quiet: true }), region(summary)];
const [showUpdates, showDocuments] = [updates, documents].map((part) =>
  region(part, { quiet: true })
);
const quotes = { summary: [], updates: [], documents: [] };

export const label = "Topics";
export const element = h(
  "div.split.outline",
  null,
  tree,
  h("div.node", null, summary, updates, documents),
);
export const trail = () => ({ quotes: Object.values(quotes).flat() });
export const download = () => ["topics", { ...selection(), topic: "" }];

function drawTree(root) {
  const key = root.children.length
    ? h("p.quiet.footnote", null, h("span.live"), " Still being written about")
    : h("p.quiet.footnote", null, "There is too little text here for subtopics.");
  return [topicTree(root), key];
}

function tally(counts, label) {
  const pairs = Object.entries(counts).sort((a, b) => b[1] - a[1]);
  const shown = pairs.slice(0, SOURCES_SHOWN).map(([name, count]) =>
    h("span", null, own(label(name)), " ", h("b", null, number(count)))
  );
  const more = pairs.length > SOURCES_SHOWN &&
    h("span", null, `and ${number(pairs.length - SOURCES_SHOWN)} more`);
  return pairs.length > 1 && h("div.cite", null, shown, more);
}

function drawSummary(root) {
  const topic = findTopic(root, state.topic);
  quotes.summary = topic?.summary ?? [];
  if (!topic?.documents) return empty("This topic has no documents here.", clearFilters());
  return [
    h(
      "div.bar",
      null,
      h("h2.title", null, own(topic.label)),
      button("Rename", () => rename(topic), { kind: "link" }),
    ),
    h(
      "div.cite",
      null,
      h("span", null, counted(topic.documents, "document")),
      topic.active && topic.id > 0 && h("span.active", null, "Active"),
      topic.aliases && h("span", null, "Also ", own(topic.aliases.join(", "))),
    ),
    tally(topic.sources, (name) => name),
    tally(topic.source_types, typeLabel),
    h("section", null, topic.summary.map((quote) => quoteView(quote, editable()))),
  ];
}

function drawUpdates({ entries, step }) {
  quotes.updates = quotesOf(entries);
  return entries.length > 0 && [h("h2", null, "Updates"), entryList(entries, step)];
}

function drawDocuments({ hits, total }) {
  quotes.documents = hits.map((hit) => hit.sentence);
  const all = button(`All ${counted(total, "document")}`, () => go({ view: "documents" }));
  return total > 0 &&
    [h("h2", null, "Latest documents"), hitList(hits, citing), total > hits.length && all];
}

export function update() {
  const chosen = selection();
  showTree(chosen, () => get("topics", { ...chosen, topic: "", words: 0 }), drawTree);
  const drawn = showSummary(
    chosen,
    () => get("topics", { ...chosen, topic: state.topic || 0 }),
    drawSummary,
  );
  const after = (path, more) => () => drawn.then(() => get(path, { ...chosen, ...more }));
  showDocuments(
    chosen,
    after("search", { order: "newest", limit: DOCUMENTS_SHOWN }),
    drawDocuments,
  );
  showUpdates(chosen, after("timeline", { method: "updates" }), drawUpdates);
  return drawn;
}
