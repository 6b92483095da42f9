// Asking the server. Answers are kept until the story changes.

import { encode } from "./state.js";

const ANSWERS_KEPT = 200;
const answers = new Map();

/** Goes up whenever what was drawn may be out of date. */
export let edition = 0;

export const url = (path, parameters = {}) => `/api/${path}${encode(parameters)}`;

export async function request(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Error("Storyline is not answering. Is it still running in your terminal?");
  });
  const body = await response.json().catch(() => null);
  if (!response.ok) throw new Error(body?.detail ?? `The server answered ${response.status}.`);
  return body;
}

export function get(path, parameters) {
  const address = url(path, parameters);
  if (!answers.has(address)) {
    if (answers.size >= ANSWERS_KEPT) answers.delete(answers.keys().next().value);
    const answer = request(address);
    answer.catch(() => answers.delete(address));
    answers.set(address, answer);
  }
  return answers.get(address);
}

export function post(path, body = {}) {
  const json = { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  return request(url(path), { method: "POST", ...(body instanceof FormData ? { body } : json) });
}

export function forget() {
  answers.clear();
  edition += 1;
}
