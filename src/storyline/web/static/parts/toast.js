// A passing message, which screen readers announce.

import { button, iconButton } from "./controls.js";
import { fill, h } from "./dom.js";

const SHOWN_MS = 7000;
const holder = document.body.appendChild(h("div.toasts", { role: "status" }));
let timer;

export const dismiss = () => fill(holder);

/** An error or a message that `stays` waits to be dismissed. */
export function toast(message, { undo, stays = false } = {}) {
  clearTimeout(timer);
  const undoing = undo && button("Undo", undo, { kind: "plain" });
  fill(
    holder,
    h("div.toast", null, h("p", null, message), undoing, iconButton("close", "Dismiss", dismiss)),
  );
  if (!stays) timer = setTimeout(dismiss, SHOWN_MS);
}
