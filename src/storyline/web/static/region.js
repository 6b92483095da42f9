// A part of the page that loads its own content, and shows that it is loading or has failed.

import { edition } from "./api.js";
import { button, empty } from "./parts/controls.js";
import { fill, h } from "./parts/dom.js";
import { EVERYTHING, go, selection } from "./state.js";

const PATIENCE_MS = 300;

export function clearFilters() {
  const isNarrowed = Object.values(selection()).some(Boolean);
  return isNarrowed && button("Show the whole story", () => go(EVERYTHING));
}

/**
 * Returns `show(key, load, draw)`. Unless `key` is what it was last time, this awaits `load()` and
 * fills the element with `draw(result)`. The latest call wins. A `quiet` region hides its errors.
 */
export function region(element, { quiet = false } = {}) {
  let wanted, running;
  element.classList.add("region");

  async function run(id, load, draw, earlier) {
    // A held arrow key asks faster than the server answers.
    await Promise.race([earlier, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
    if (wanted !== id) return;
    try {
      const result = await load();
      if (wanted !== id) return;
      const content = draw(result);
      if (content !== undefined) fill(element, content);
    } catch (error) {
      if (wanted !== id) return;
      const retry = button("Try again", () => start(id, load, draw));
      const remedies = h("div.bar", null, retry, clearFilters());
      fill(element, !quiet && h("div", { role: "alert" }, empty(error.message, remedies)));
    }
    element.removeAttribute("aria-busy");
    element.dispatchEvent(new Event("drawn", { bubbles: true }));
  }

  function start(id, load, draw) {
    wanted = id;
    element.setAttribute("aria-busy", true);
    running = run(id, load, draw, running);
  }

  return (key, load, draw) => {
    const id = JSON.stringify([edition, key]);
    if (id !== wanted) start(id, load, draw);
    return running;
  };
}
