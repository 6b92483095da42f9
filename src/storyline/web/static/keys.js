// Keyboard shortcuts.

import { dialog } from "./parts/controls.js";
import { h } from "./parts/dom.js";
import { step, zoom } from "./period.js";
import * as reader from "./reader.js";
import { ALL_TIMES, go, state } from "./state.js";

const HELP = [
  ["/", "Search"],
  ["1 … 6", "Choose a view"],
  ["← →", "Earlier or later period"],
  ["+ −", "Zoom the period in or out"],
  ["0", "All times"],
  ["j k", "Read the next or previous document"],
  ["h l", "Read the previous or next cluster"],
  ["n p", "Choose the document’s next or previous sentence"],
  ["Esc", "Close the document"],
];

export function showKeys() {
  const row = ([keys, action]) => [
    h("dt", null, keys.split(" ").map((key) => key === "…" ? key : h("kbd", null, key))),
    h("dd", null, action),
  ];
  dialog(
    "Keyboard shortcuts",
    h("dl", null, HELP.map(row)),
    h("p", null, h("a", { href: "/docs" }, "The web API")),
  );
}

export function listenToKeys(viewNames) {
  const actions = {
    "/": () => document.querySelector("[type=search]").select(),
    "?": showKeys,
    ArrowLeft: () => step(-1),
    ArrowRight: () => step(1),
    "+": () => zoom(0.5),
    "=": () => zoom(0.5),
    "-": () => zoom(2),
    0: () => go(ALL_TIMES),
    j: () => reader.moveDown(1),
    k: () => reader.moveDown(-1),
    h: () => reader.moveAcross(-1),
    l: () => reader.moveAcross(1),
    n: () => reader.moveSentence(1),
    p: () => reader.moveSentence(-1),
    Escape: () => state.doc && reader.close(),
    ...Object.fromEntries(viewNames.map((view, at) => [at + 1, () => go({ view })])),
  };
  addEventListener("keydown", (event) => {
    const isTaken = event.target.closest("input, textarea, select") ||
      document.querySelector("dialog, :popover-open");
    if (
      isTaken || event.metaKey || event.ctrlKey || event.altKey ||
      !Object.hasOwn(actions, event.key)
    ) return;
    event.preventDefault();
    actions[event.key]();
  });
}
