// The story graph of the period, the query that its edges build, and the period's facts.

import { get } from "../api.js";
import { quotesOf } from "../entries.js";
import { button, chip, empty } from "../parts/controls.js";
import { fill, h, own } from "../parts/dom.js";
import { edgeTable } from "../parts/edge-table.js";
import { graphDrawing, legend, MAX_TERMS, SCHEMES, withEdge } from "../parts/graph-drawing.js";
import { hitList } from "../parts/hit-list.js";
import { quoteView } from "../parts/quote.js";
import { toast } from "../parts/toast.js";
import { counted, stepLabel } from "../parts/words.js";
import { step } from "../period.js";
import { citing } from "../quoting.js";
import { clearFilters, region } from "../region.js";
import { ALL_TIMES, every, go, selection, state } from "../state.js";

const USUAL_EDGES = 30;
const FRAME_MS = 2200;

const drawing = graphDrawing({
  onEdge,
  onNode: ({ label }) => go({ node: label === state.node ? "" : label }),
});
const [player, focus, stage, query, found, table, facts] = [
  h("span"),
  h("span"),
  h("div.stage"),
  h("div"),
  h("div"),
  h("div"),
  h("div"),
];
const [showStage, showFound, showFacts] = [region(stage), region(found), region(facts)];
const slider = h("input", {
  type: "range",
  min: 10,
  max: 100,
  step: 5,
  oninput: () =>
    go({ edges: Number(slider.value) === USUAL_EDGES ? "" : slider.value }, { replace: true }),
});
const schemes = h(
  "select",
  {
    "aria-label": "Colour scheme",
    onchange: () => go({ scheme: schemes.value }, { replace: true }),
  },
  Object.entries(SCHEMES).map(([value, name]) => h("option", { value }, name)),
);
const edgeList = h("details.list", { open: true }, h("summary", null, "Edges as a list"), table);
let graph = { nodes: [], edges: [] };
let [asked, hits, factQuotes, playing, hadTerms] = [{}, [], [], null, false];

export const label = "Graph";
export const element = h(
  "div.split.wide",
  null,
  h(
    "div",
    null,
    h("div.bar.toolbar", null, player, focus, h("label.end", null, "Weaker edges", slider)),
    stage,
    h("div.bar.beneath", null, legend(), h("span.end", null, schemes)),
    facts,
  ),
  h("aside.side", { "aria-label": "Query and edges" }, query, found, edgeList),
);
export const download = () => ["graph", asked];
export const trail = () => ({
  quotes: every("term").length ? hits.map((hit) => hit.sentence) : factQuotes,
});

/** The address holds each term's label, and the query that finds it. */
function setTerms(terms) {
  const known = new Map(every("term").map((term, at) => [term, every("find")[at]]));
  const find = terms.map((term) =>
    known.get(term) ?? graph.nodes.find((node) => node.label === term).query
  );
  go({ term: terms, find });
}

function onEdge(edge) {
  const terms = withEdge(every("term"), edge);
  if (terms) setTerms(terms);
  else toast(`A query has up to ${MAX_TERMS} terms. Remove one first.`);
}

async function play() {
  const run = playing = {};
  let hasNext = step(1);
  if (!hasNext) {
    go(ALL_TIMES);
    hasNext = step(1);
  }
  while (hasNext) {
    await update();
    await new Promise((resolve) => setTimeout(resolve, FRAME_MS));
    if (playing !== run) return;
    hasNext = element.isConnected && !state.doc && step(1, { replace: true });
  }
  pause();
}

function pause() {
  playing = null;
  drawPlayer();
}

function drawPlayer() {
  const [name, press, symbol] = playing ? ["Pause", pause, "pause"] : ["Play", play, "play"];
  fill(player, button(name, press, { symbol, "data-key": "player" }));
}

function drawTerms() {
  const terms = every("term");
  const remove = (term) =>
    chip(own(term), `Remove ${term}`, () => setTerms(terms.filter((other) => other !== term)));
  const search = () =>
    go({ view: "documents", q: [state.q, ...every("find")].join(" ").trim(), term: [], find: [] });
  fill(
    query,
    h("h2", null, "Your query"),
    terms.length
      ? h(
        "div.chips",
        null,
        terms.map(remove),
        button("Search for these", search, { kind: "link" }),
      )
      : h(
        "p.quiet",
        null,
        `Choose edges to find their documents, with up to ${MAX_TERMS} terms. Choose a term to see all its partners.`,
      ),
  );
  if (hadTerms !== terms.length > 0) edgeList.open = !(hadTerms = terms.length > 0);
  drawing.highlight(terms);
  fill(table, graph.edges.length > 0 && edgeTable(graph.edges, { onEdge, terms }));
}

function drawGraph(given) {
  drawing.show(graph = given);
  drawTerms();
  if (!graph.nodes.length) return empty(graph.note ?? "There is no graph here.", clearFilters());
  const advice = !state.from && !state.to && !state.node &&
    "The whole story’s strongest pairs. Drag across the chart above, or press Play, to see what set each period apart.";
  fill(stage, advice && h("p.quiet", null, advice), drawing.element);
  drawing.element.scrollLeft = (drawing.element.scrollWidth - drawing.element.clientWidth) / 2;
}

function drawFacts({ entries, step }) {
  factQuotes = quotesOf(entries);
  const card = ({ date, sentences }) =>
    h(
      "li",
      null,
      h("time", { datetime: date }, stepLabel(date, step)),
      sentences.map((quote) => quoteView(quote, citing)),
    );
  return entries.length > 0 &&
    [h("h2", null, "Facts of the period"), h("ol.strip", null, entries.map(card))];
}

export function update() {
  const chosen = selection();
  const shape = { ...chosen, edges: state.edges, node: state.node };
  slider.value = state.edges || USUAL_EDGES;
  element.dataset.scheme = schemes.value = Object.hasOwn(SCHEMES, state.scheme)
    ? state.scheme
    : "dusk";
  drawPlayer();
  fill(
    focus,
    state.node
      ? chip(["Partners of ", own(state.node)], "Show the whole graph", () => go({ node: "" }))
      : null,
  );
  drawTerms();

  const place = graph.nodes.map(({ x, y, label }) => `${x},${y},${label}`);
  const drawn = showStage(shape, () => get("graph", asked = { ...shape, place }), drawGraph);
  const terms = every("find").join(" ");
  showFound([chosen, terms], () => terms && get("search", { ...chosen, terms }), (result) => {
    hits = result.hits ?? [];
    if (!result) return null;
    return [
      h(
        "p.quiet",
        { role: "status" },
        result.total ? counted(result.total, "document") : result.note,
      ),
      hitList(hits, citing),
    ];
  });
  showFacts(
    chosen,
    () => drawn.then(() => get("timeline", { ...chosen, method: "facts", per_date: 1 })),
    drawFacts,
  );
  return drawn;
}
