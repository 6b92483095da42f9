// A story graph. The library places the nodes; this draws them, and morphs between graphs.

import { fill, h, svg } from "./dom.js";
import { counted } from "./words.js";

export const SCHEMES = { dusk: "Blue to plum", viridis: "Viridis", ember: "Ember", grey: "Grey" };
export const MAX_TERMS = 5;
const LEVELS = [0, 2, 4, 8, 16];
const MORPH_MS = 450;

export const level = (edge) => LEVELS.findLastIndex((least) => edge.time_relevance >= least);
export const edgeKey = (edge) => [edge.a, edge.b].sort().join("\n");

export function legend() {
  const step = (least, at) =>
    h("span", { class: `level-${at}` }, h("i"), least ? `${least}×` : `under ${LEVELS[1]}×`);
  const meaning = "How much more often a pair occurs in this period than in the whole story";
  return h("div.legend", { title: meaning }, "Time relevance", LEVELS.map(step));
}

/**
 * Returns `{ element, show(graph), highlight(labels) }`.
 * `onEdge(edge)` and `onNode(node)` take clicks. Set `data-scheme` on an ancestor.
 */
export function graphDrawing({ onEdge, onNode }) {
  const [edgeLayer, nodeLayer] = [svg("g"), svg("g")];
  const canvas = svg("svg", { role: "group", "aria-label": "Story graph" }, edgeLayer, nodeLayer);
  const element = h("div.graph", null, canvas);
  let nodes = new Map();
  let edges = new Map();
  let frame;

  function dim(isLit) {
    canvas.classList.toggle("tracing", Boolean(isLit));
    const lit = [...edges.values()].filter(({ edge }) => isLit?.(edge));
    const labels = new Set(lit.flatMap(({ edge }) => [edge.a, edge.b]));
    for (const each of edges.values()) each.shape.classList.toggle("lit", lit.includes(each));
    for (const [label, { shape }] of nodes) shape.classList.toggle("lit", labels.has(label));
  }

  function pressable(name, press, isLit) {
    const onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      press();
    };
    const [onpointerenter, onpointerleave] = [() => dim(isLit), () => dim(null)];
    const control = press
      ? { role: "button", tabindex: 0, onclick: press, onkeydown }
      : { role: "img" };
    return { ...control, "aria-label": name, "data-key": name, onpointerenter, onpointerleave };
  }

  function nodeShape(node) {
    const { label, width, height } = node;
    const touches = (edge) => edge.a === label || edge.b === label;
    const kinds = [
      "node",
      node.is_name && "name",
      node.weight > 0.5 && "heavy",
      !nodes.has(label) && "new",
    ];
    return svg(
      "g",
      {
        class: kinds.filter(Boolean).join(" "),
        ...pressable(label, onNode && (() => onNode(node)), touches),
      },
      svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: height / 2 }),
      svg("text", { y: 5 }, label),
    );
  }

  function edgeShape(edge, most) {
    const name = `${edge.a} and ${edge.b}`;
    const figures = `${counted(edge.count, "document")}, time relevance ${
      edge.time_relevance.toFixed(1)
    }`;
    return svg(
      "g",
      {
        class: `edge level-${level(edge)} ${edges.has(edgeKey(edge)) ? "" : "new"}`,
        ...pressable(name, onEdge && (() => onEdge(edge)), (other) => other === edge),
      },
      svg("title", null, `${name}: ${figures}`),
      svg("path", { class: "reach" }),
      svg("path", { "stroke-width": 1 + 3.5 * Math.sqrt(edge.count / most) }),
    );
  }

  function place(progress) {
    for (const each of nodes.values()) {
      each.at = each.from.map((start, axis) => start + (each.to[axis] - start) * progress);
      each.shape.setAttribute("transform", `translate(${each.at})`);
    }
    for (const { edge, shape } of edges.values()) {
      const line = `M${nodes.get(edge.a).at}L${nodes.get(edge.b).at}`;
      for (const path of shape.querySelectorAll("path")) path.setAttribute("d", line);
    }
  }

  function show(graph) {
    const most = Math.max(...graph.edges.map((edge) => edge.count));
    const before = [...nodes, ...edges];
    nodes = new Map(graph.nodes.map((node) => {
      const to = [node.x, node.y];
      return [node.label, { shape: nodeShape(node), from: nodes.get(node.label)?.at ?? to, to }];
    }));
    edges = new Map(
      graph.edges.map((edge) => [edgeKey(edge), { edge, shape: edgeShape(edge, most) }]),
    );
    const ghosts = before.filter(([key]) => !nodes.has(key) && !edges.has(key)).map(ghost);
    canvas.setAttribute("viewBox", `0 0 ${graph.width} ${graph.height}`);
    canvas.style.setProperty("--width", graph.width);
    fill(edgeLayer, ghosts, [...edges.values()].reverse().map(({ shape }) => shape));
    fill(nodeLayer, [...nodes.values()].map(({ shape }) => shape));
    dim(null);

    const started = performance.now();
    const isStill = matchMedia("(prefers-reduced-motion)").matches;
    const animate = () => {
      const part = isStill ? 1 : Math.min((performance.now() - started) / MORPH_MS, 1);
      place(1 - (1 - part) ** 3);
      if (part < 1) frame = requestAnimationFrame(animate);
      else for (const shape of ghosts) shape.remove();
    };
    cancelAnimationFrame(frame);
    animate();
  }

  function highlight(labels) {
    const mark = (shape, isChosen) => shape.classList.toggle("chosen", isChosen);
    for (const [label, { shape }] of nodes) mark(shape, labels.includes(label));
    for (const { edge, shape } of edges.values()) {
      mark(shape, labels.includes(edge.a) && labels.includes(edge.b));
    }
  }

  return { element, show, highlight };
}

/** What is left of a shape while it fades. */
function ghost([, { shape }]) {
  const copy = shape.cloneNode(true);
  for (const name of ["role", "tabindex", "data-key", "aria-label"]) copy.removeAttribute(name);
  copy.classList.remove("new");
  return svg("g", { class: "gone", "aria-hidden": true }, copy);
}

/** The terms after a click on an edge, or null if they would be too many. */
export function withEdge(terms, { a, b }) {
  if (terms.includes(a) && terms.includes(b)) {
    return terms.filter((term) => term !== a && term !== b);
  }
  const more = [...new Set([...terms, a, b])];
  return more.length > MAX_TERMS ? null : more;
}
