// A quotation with its source.

import { button } from "./controls.js";
import { h, isPlainClick, own } from "./dom.js";
import { counted, dayLabel, momentLabel, typeLabel } from "./words.js";

export const quoteKey = (quote) => `${quote.field}:${quote.start}:${quote.document}`;

/** The sentence with its matches marked. Offsets count code points. */
export function marked({ text, marks = [] }) {
  const letters = Array.from(text);
  const cuts = [0, ...marks.flat(), letters.length];
  return cuts.slice(1).map((end, at) => {
    const piece = letters.slice(cuts[at], end).join("");
    return at % 2 ? h("mark", null, piece) : piece;
  });
}

/** Outlet, kind of source unless it is news, and date. */
export function origin({ source, source_type: type, published }, { hours = false } = {}) {
  const kind = (type !== "news" || !source) && h("span", null, typeLabel(type));
  const label = published ? (hours ? momentLabel : dayLabel)(published) : "Undated";
  return [source && h("span.outlet", null, own(source)), kind, h("span", null, label)];
}

/**
 * Options, of which only `open` is needed:
 * `open(quote)` on a click, `href(quote)` for a new tab, `showCopies(quote)`, `actions(quote)` for
 * more controls, `hours` to cite the time too, `headline` to show above it.
 */
export function quoteView(quote, { open, href, showCopies, actions, hours, headline }) {
  const key = quoteKey(quote);
  const onclick = (event) => {
    if (href && !isPlainClick(event)) return;
    event.preventDefault();
    if (getSelection().isCollapsed || !event.currentTarget.contains(getSelection().anchorNode)) {
      open(quote);
    }
  };
  const text = quote.marks || !quote.display ? marked(quote) : quote.display;
  const link = { href: href?.(quote) ?? "#", draggable: "false", "data-key": key, onclick };
  const copies = counted(quote.copies, "copy", "copies");
  const showThem = { kind: "link", "data-key": `copies ${key}` };
  return h(
    "div.quote",
    { class: quote.strong && "strong", "data-quote": key },
    h(
      "a.opens",
      link,
      headline && h("p.headline", { dir: "auto" }, headline),
      h("p.said", { dir: "auto" }, text),
    ),
    h(
      "div.cite",
      null,
      origin(quote, { hours }),
      quote.copies > 1 &&
        (showCopies ? button(copies, () => showCopies(quote), showThem) : h("span", null, copies)),
      quote.pinned && h("span.flag", null, "Pinned"),
      actions?.(quote),
    ),
    quote.note && h("p.note", { dir: "auto" }, quote.note),
  );
}
