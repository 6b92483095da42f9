// What a quotation does in the explorer: it opens its document, lists its copies, takes edits.

import { get } from "./api.js";
import { addressOf, editActions } from "./editing.js";
import { dialog } from "./parts/controls.js";
import { h, own } from "./parts/dom.js";
import { counted, momentLabel, number, typeLabel } from "./parts/words.js";
import { region } from "./region.js";
import { go, href } from "./state.js";

export const CLOSED = { doc: "", at: "", in: "", revision: "", end: "" };

export function placeOf({ document, start, end, field, revision }) {
  const earlier = revision === undefined ? {} : { revision, end };
  return { ...CLOSED, doc: document, at: start, in: field === "title" ? field : "", ...earlier };
}

export const open = (quote) => go(placeOf(quote));

function showCopies(quote) {
  const [body, of] = [h("div"), quote.of ?? "sentence"];
  const element = dialog(`Who ran this ${of}`, h("p.said", { dir: "auto" }, quote.text), body);
  const item = (copy, at) => {
    const onclick = () => {
      element.close();
      open(copy);
    };
    return h(
      "li",
      null,
      h(
        "button.row",
        { type: "button", onclick },
        h("span.name", null, own(copy.source ?? typeLabel(copy.source_type))),
        !at && copy.published && h("span.flag", null, "First"),
        h("span.count", null, copy.published ? momentLabel(copy.published) : "Undated"),
      ),
    );
  };
  region(body)(
    null,
    () => get("copies", { ...addressOf(quote), of }),
    ({ total, outlets, sentences }) => [
      h(
        "p.quiet",
        null,
        `${counted(total, "document")} from ${counted(outlets, "source")}, earliest first`,
      ),
      h("ol.rows", null, sentences.map(item)),
      total > sentences.length &&
      h("p.quiet", null, `and ${number(total - sentences.length)} more`),
    ],
  );
}

/** The options of `quoteView` for a quotation that only opens. */
export const citing = { open, href: (quote) => href(placeOf(quote)), showCopies };

export const editable = (listed) => ({ ...citing, actions: (quote) => editActions(quote, listed) });
