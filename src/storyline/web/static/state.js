// What is on show. It lives in the address, so Back, reload and bookmarks work.

const listeners = [];
const current = () => new URLSearchParams(location.search);

/** `state.q` is the address's `q`, or an empty string. */
export const state = new Proxy({}, { get: (_, name) => current().get(name) ?? "" });

export const every = (name) => current().getAll(name);

/** A query string without the empty values. A list repeats its name. */
export function encode(values, parameters = new URLSearchParams()) {
  for (const [name, value] of Object.entries(values)) {
    parameters.delete(name);
    for (const item of [value].flat()) if ((item ?? "") !== "") parameters.append(name, item);
  }
  return parameters.size ? `?${parameters}` : "";
}

export const href = (changes) => location.pathname + encode(changes, current());

export function go(changes, { replace = false } = {}) {
  if (href(changes) === location.pathname + location.search) return;
  history[replace ? "replaceState" : "pushState"](null, "", href(changes));
  redraw();
}

/** What governs every view. */
export function selection() {
  const { from, to, q, topic, source } = state;
  return { from, to, q, topic, source };
}

export const ALL_TIMES = { from: "", to: "" };
export const EVERYTHING = { ...ALL_TIMES, q: "", topic: "", source: "" };

export const onChange = (listener) => listeners.push(listener);

export function redraw() {
  for (const listener of listeners) listener();
}

addEventListener("popstate", redraw);
