// The story's status, and making changes to it.

import { forget, post, request, url } from "./api.js";
import { h, own } from "./parts/dom.js";
import { toast } from "./parts/toast.js";
import { number } from "./parts/words.js";
import { redraw } from "./state.js";

const WATCH_MS = 400;

export let status = {};

export async function checkStatus() {
  return status = await request(url("status"));
}

export function workLabel({ name, done, total }) {
  return name + (done ? ` (${number(done)}${total ? ` of ${number(total)}` : ""})` : "…");
}

/** Draws everything again if another program has added or removed documents. */
export async function noticeChanges() {
  const { version } = status;
  await checkStatus().catch(() => null);
  if (status.ready && status.version !== version) {
    forget();
    redraw();
  }
}

/**
 * Sends a change, and says what came of it: `told(reply)`. Long work shows `working` and its
 * progress. Throws only if the caller wants to show the error itself.
 */
export async function change(path, body, { told, undo, working, throws = false }) {
  const hadFile = Boolean(status.file);
  let isDone = false;
  const watch = async () => {
    const { work } = await request(url("status")).catch(() => ({}));
    if (isDone) return;
    toast(work ? workLabel(work) : working, { stays: true });
    setTimeout(watch, WATCH_MS);
  };
  if (working) watch();
  try {
    const reply = await post(path, body).finally(() => isDone = true);
    await checkStatus();
    forget();
    redraw();
    const saved = !hadFile &&
      [
        " Your story is now saved as ",
        h("b", null, own(status.file)),
        ". Open that file next time.",
      ];
    toast([told(reply), saved], { undo, stays: Boolean(saved || working) });
  } catch (error) {
    if (throws) throw error;
    toast(error.message, { stays: true });
  }
}
