// The one part in which the interfaces differ: a graph, a list of pairs, or nothing.

import { button } from "/static/parts/controls.js";
import { h } from "/static/parts/dom.js";
import { graphDrawing, MAX_TERMS, withEdge } from "/static/parts/graph-drawing.js";
import { toast } from "/static/parts/toast.js";

const MIDDLE_COLOUR = 4;
const MARGIN = 6;
const LEAST_SPAN = { width: 560, height: 200 };

/** Returns `{ element, mark(query) }`, or null. Without `search(query, via)` it is a picture. */
export function aidView({ graph, suggestions }, search) {
  if (graph) return graphAid(graph, search);
  return suggestions ? listAid(suggestions, search) : null;
}

const wordsOf = (query) => query.match(/"[^"]*"|\S+/g) ?? [];

/** The part of the canvas that has nodes, so that a narrow pane shows them at a readable size. */
function frame(nodes) {
  const span = (centre, size) => {
    const low = Math.min(...nodes.map((node) => node[centre] - node[size] / 2));
    const high = Math.max(...nodes.map((node) => node[centre] + node[size] / 2));
    const length = Math.max(high - low + 2 * MARGIN, LEAST_SPAN[size]);
    return [(low + high - length) / 2, length];
  };
  const [[x, width], [y, height]] = [span("x", "width"), span("y", "height")];
  return `${x} ${y} ${width} ${height}`;
}

function graphAid(graph, search) {
  const queries = new Map(graph.nodes.map((node) => [node.label, node.query]));
  let words = [];

  function add(a, b, via) {
    const next = withEdge(words, { a: queries.get(a), b: queries.get(b) });
    if (next) search((words = next).join(" "), via);
    else toast(`A search from the graph has up to ${MAX_TERMS} terms. Take some away first.`);
  }

  const drawing = graphDrawing({
    onEdge: search && (({ a, b }) => add(a, b, "edge")),
    onNode: search && (({ label }) => add(label, label, "node")),
  });
  // Colours and tips for time relevance would give the control graph what is under test.
  const plain = (edge) => ({ ...edge, count: edge.weight, time_relevance: MIDDLE_COLOUR });
  drawing.show({ ...graph, edges: graph.edges.map(plain) });
  for (const tip of drawing.element.querySelectorAll("title")) tip.remove();
  drawing.element.firstChild.setAttribute("viewBox", frame(graph.nodes));

  function mark(query) {
    words = wordsOf(query);
    drawing.highlight([...queries.keys()].filter((label) => words.includes(queries.get(label))));
  }
  return { element: drawing.element, mark };
}

function listAid(suggestions, search) {
  const item = ({ label, query }) =>
    search
      ? button(label, () => search(query, "suggestion"), { kind: "row", dir: "auto" })
      : h("span", { dir: "auto" }, label);
  const items = suggestions.map(item);
  const mark = (current) =>
    items.forEach((each, at) => each.ariaPressed = suggestions[at].query === current);
  const list = h("ul.suggestions", null, items.map((each) => h("li", null, each)));
  return { element: list, mark };
}
