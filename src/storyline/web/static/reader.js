// The reader: a document beside the view, with its sentence highlighted and its neighbours.

import { get } from "./api.js";
import { button, iconButton } from "./parts/controls.js";
import { documentText } from "./parts/document-text.js";
import { fill, h, own } from "./parts/dom.js";
import { neighbourhood } from "./parts/neighbourhood.js";
import { quoteKey } from "./parts/quote.js";
import { counted } from "./parts/words.js";
import { citing, CLOSED, editable, open, placeOf } from "./quoting.js";
import { region } from "./region.js";
import { every, go, state } from "./state.js";

const covers = matchMedia("(width < 1000px)");
const [steps, body, actions, plot] = [
  h("div.bar"),
  h("div.body", { tabindex: 0 }),
  h("div.chosen"),
  h("div"),
];
const [showBody, showPlot] = [region(body), region(plot)];
const around = h(
  "details.around",
  { open: innerHeight > 700 && !covers.matches },
  h("summary", null, "Similar documents"),
  plot,
);

export const element = h(
  "aside.reader",
  { "aria-label": "Document", tabindex: -1, hidden: true },
  h("div.bar.top", null, steps, iconButton("close", "Close the document", close)),
  body,
  actions,
  around,
);

/** What the view lists: `{ quotes, label, across(direction) }`, the last two for clusters. */
let trail = { quotes: [] };
let sentences = [];
let lastRead, lastDocument;

export function follow(given) {
  trail = given;
  drawSteps();
}

const currentKey = () => `${state.in || "text"}:${state.at}:${state.doc}`;

function position() {
  const keys = trail.quotes.map(quoteKey);
  if (keys.includes(currentKey())) lastRead = currentKey();
  return keys.indexOf(lastRead);
}

export function moveDown(direction) {
  const next = trail.quotes[state.doc ? position() + direction : Math.max(position(), 0)];
  if (next) open(next);
}

export const moveAcross = (direction) => trail.across?.(direction);

function current() {
  const [field, at] = [state.in || "text", Number(state.at)];
  return state.at ? sentences.find((each) => each.field === field && each.end > at) : null;
}

const choose = (sentence) => go(placeOf(sentence), { replace: true });

export function moveSentence(direction) {
  const next = state.doc && sentences[sentences.indexOf(current()) + direction];
  if (next) choose(next);
}

export function close() {
  go(CLOSED);
}

function drawSteps() {
  const [at, total] = [position(), trail.quotes.length];
  fill(
    steps,
    iconButton("up", "Previous document", () => moveDown(-1), { disabled: at < 1 }),
    iconButton("down", "Next document", () => moveDown(1), { disabled: at === total - 1 }),
    at >= 0 && h("span.quiet", null, `${at + 1} of ${total}`),
    trail.across && h(
      "span.across",
      null,
      iconButton("left", "Previous cluster", () => moveAcross(-1)),
      h("span.name", null, own(trail.label)),
      iconButton("right", "Next cluster", () => moveAcross(1)),
    ),
  );
}

function drawActions(sentence) {
  if (!sentence) return fill(actions);
  const copies = counted(sentence.copies, "copy", "copies");
  fill(
    actions,
    h(
      "div.cite",
      null,
      h("span", null, "This sentence"),
      sentence.copies > 1 && button(copies, () => citing.showCopies(sentence), { kind: "link" }),
      editable().actions(sentence),
    ),
    sentence.note && h("p.note", { dir: "auto" }, sentence.note),
  );
}

function drawPage(page) {
  sentences = [...page.title, ...page.text].map(({ sentence }) => sentence);
  const part = (label, at) => at !== undefined && button(label, () => go({ at, in: "" }));
  fill(
    body,
    part("Earlier text", page.earlier),
    documentText(page, { current: current(), choose }),
    part("Later text", page.later),
  );
  drawActions(current());
  const isNew = lastDocument !== page.document;
  if (isNew) body.scrollTop = 0;
  const lit = body.querySelector(".current");
  const [inner, outer] = [lit, body].map((each) => each?.getBoundingClientRect());
  if (lit && (inner.bottom > outer.bottom || inner.top < outer.top)) {
    lit.scrollIntoView({ block: "center" });
  }
  lastDocument = page.document;
}

/** Shows in the view which of its quotations is open. */
export function markOpen() {
  for (const quote of document.querySelectorAll("[data-quote]")) {
    quote.classList.toggle("open", quote.dataset.quote === currentKey());
  }
}

export function update(page) {
  const [wasOpen, isOpen] = [!element.hidden, Boolean(state.doc)];
  const hadFocus = element.contains(document.activeElement);
  element.hidden = !isOpen;
  page.inert = isOpen && covers.matches;
  markOpen();
  if (!isOpen) {
    if (hadFocus) page.querySelector(`a[data-key="${CSS.escape(lastRead)}"]`)?.focus();
    return;
  }
  drawSteps();
  if (!wasOpen) element.focus();
  if (hadFocus) page.querySelector(".quote.open")?.scrollIntoView({ block: "nearest" });

  const q = [state.q, ...(state.view === "graph" ? every("find") : [])].join(" ").trim();
  const place = {
    document: state.doc,
    start: state.at,
    field: state.in,
    revision: state.revision,
    end: state.end,
    q,
  };
  const shown = showBody(place, () => get("document", place), drawPage);
  const neighbours = async () => {
    await shown;
    return Promise.all([get("document", place), get("near", { document: place.document })]);
  };
  showPlot(
    state.doc,
    neighbours,
    ([read, { hits }]) =>
      hits.length
        ? neighbourhood(read, hits, open)
        : h("p.quiet", null, "No other document is much like this one."),
  );
}

export const whenLayoutChanges = (listener) => covers.addEventListener("change", listener);
