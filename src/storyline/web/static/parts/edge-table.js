// A graph's edges as a table.

import { h, own } from "./dom.js";
import { edgeKey, level } from "./graph-drawing.js";
import { number } from "./words.js";

export function edgeTable(edges, { onEdge, terms = [] }) {
  const row = (edge) => {
    const properties = {
      type: "button",
      "data-key": edgeKey(edge),
      "aria-pressed": terms.includes(edge.a) && terms.includes(edge.b),
      onclick: () => onEdge(edge),
    };
    const pair = [own(edge.a), h("i", { class: `level-${level(edge)}` }), " ", own(edge.b)];
    return h(
      "tr",
      null,
      h("td", null, h("button.pair", properties, pair)),
      h("td", null, number(edge.count)),
      h("td", null, `${edge.time_relevance.toFixed(1)}×`),
    );
  };
  const names = ["Pair", "Count", "Relevance"].map((name) => h("th", { scope: "col" }, name));
  return h(
    "table.edges",
    null,
    h("thead", null, h("tr", null, names)),
    h("tbody", null, edges.map(row)),
  );
}
