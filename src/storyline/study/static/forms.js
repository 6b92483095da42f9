// The pages that are read or filled in, and the pieces that all pages share.

import { button } from "/static/parts/controls.js";
import { h } from "/static/parts/dom.js";
import { act, refresh } from "./session.js";

const TICK_MS = 250;

export const heading = (view) => h("h1", { tabindex: -1, dir: "auto" }, view.title);

export const prose = (view) =>
  view.text.split(/\n\s*\n/).filter((part) => part.trim()).map((part) =>
    h("p.prose", { dir: "auto" }, part.trim())
  );

/** The second click of a double click would land on the next page's button. */
export const once = (press) => (event) => event.detail > 1 ? event.preventDefault() : press?.();

/** A clock that the server sets, and that asks the server what follows when it runs out. */
export function countdown() {
  const element = h("span.clock", { role: "timer" });
  let ends;
  let timer;

  function tick() {
    const left = Math.max(Math.ceil((ends - performance.now()) / 1000), 0);
    element.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (!element.isConnected || !timer) return;
    timer = left ? setTimeout(tick, TICK_MS) : void refresh();
  }

  function set(seconds) {
    clearTimeout(timer);
    ends = performance.now() + seconds * 1000;
    timer = seconds > 0;
    tick();
  }
  return { element, set };
}

/** A form whose fields become the step's answers. */
export function answerForm(view, ...content) {
  const onsubmit = (event) => {
    event.preventDefault();
    const answers = Object.fromEntries(new FormData(event.target));
    act(view.kind === "start" ? "start" : "finish", { answers });
  };
  const submit = view.kind !== "end" &&
    button(view.button, once(), { kind: "primary", type: "submit" });
  return h("form.answers", { onsubmit }, content, submit);
}

export function question({ name, text, options, required }) {
  if (!options.length) {
    const field = h("input", { name, required, maxlength: 2000, autocomplete: "off", dir: "auto" });
    const label = h(
      "span",
      { dir: "auto" },
      text,
      !required && h("span.quiet", null, " (optional)"),
    );
    return h("label.question", null, label, field);
  }
  const choice = (value) =>
    h("label", null, h("input", { type: "radio", name, value, required }), value);
  return h(
    "fieldset.question",
    { dir: "auto" },
    h("legend", null, text),
    h("div.choices", null, options.map(choice)),
  );
}

export function plainPage(view, ...content) {
  return { element: h("div.leaf", null, heading(view), prose(view), answerForm(view, content)) };
}

export const questionsPage = (view) => plainPage(view, view.questions.map(question));

export function breakPage(view) {
  const clock = countdown();
  const { element } = plainPage(view, clock.element);
  const update = ({ seconds_left: left }) => {
    clock.set(left);
    element.querySelector("button").disabled = left > 0;
  };
  return { element, update };
}
