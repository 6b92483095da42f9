// Talking to the server, which holds all the state. Requests go one at a time, in order.

import { dismiss, toast } from "/static/parts/toast.js";

const RETRY_MS = 1500;
const address = location.pathname.replace("/take-part/", "/api/participants/");
const otherTabs = new BroadcastChannel(address);
let queue = Promise.resolve();
let latest;
let listener;

/** Calls `show(view)` now and after each change, with null if the link is not in use. */
export function connect(show) {
  listener = show;
  if (address === location.pathname) return show(null);
  otherTabs.onmessage = refresh;
  addEventListener("focus", refresh);
  refresh();
}

export const refresh = () => enqueue({ method: "GET" });

export function act(action, details) {
  // Not randomUUID, which pages served over plain HTTP do not have.
  const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const body = JSON.stringify({ action, step: latest.step, key, ...details });
  return enqueue({ method: "POST", headers: { "content-type": "application/json" }, body });
}

export const withdraw = () => enqueue({ method: "DELETE" });

function enqueue(request) {
  const sent = queue.then(() => send(request));
  queue = sent.catch(reportError);
  return sent;
}

async function send(request) {
  const { status, reply } = await untilAnswered(request);
  if (request.method !== "GET") otherTabs.postMessage("changed");
  if (status === 404 || (status === 200 && request.method === "DELETE")) {
    listener(null, request.method === "DELETE");
  } else if (status === 200) {
    if (reply.step !== latest?.step) dismiss();
    listener(latest = reply);
  } else {
    toast(reply.detail);
    if (request.method !== "GET") await send({ method: "GET" });
  }
}

/** An action carries a key, so sending it again is safe. */
async function untilAnswered(request) {
  for (let tries = 0;; tries++) {
    try {
      const response = await fetch(address, request);
      const reply = await response.json();
      if (tries) dismiss();
      return { status: response.status, reply };
    } catch {
      toast("The server does not answer. Keep this page open: it will try again.", { stays: true });
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}
