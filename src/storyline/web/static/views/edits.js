// The sentences that the user pinned, hid, re-dated or annotated.

import { get } from "../api.js";
import { edit, editActions } from "../editing.js";
import { button, empty } from "../parts/controls.js";
import { h, own } from "../parts/dom.js";
import { quoteView } from "../parts/quote.js";
import { momentLabel } from "../parts/words.js";
import { citing } from "../quoting.js";
import { region } from "../region.js";
import { status } from "../story.js";

let quotes = [];

export const label = "Your edits";
export const element = h("div.single");
export const trail = () => ({ quotes });
export const download = () => ["edits", {}];

const show = region(element);

function item({ sentence, hidden, date }) {
  const restore = () => edit(sentence, { hidden: false }, "Shown again.");
  const actions = () => [
    date && h("span.flag", null, `Moved to ${momentLabel(date)}`),
    hidden
      ? [h("span.flag", null, "Hidden"), button("Show again", restore, { kind: "link" })]
      : editActions(sentence, date),
  ];
  return h("li", null, quoteView(sentence, { ...citing, actions }));
}

function draw({ sentences }) {
  quotes = sentences.map(({ sentence }) => sentence);
  if (!sentences.length) {
    const how =
      "Pin, hide, re-date or annotate any sentence, from the line beneath it. The command line and the report follow your edits.";
    return empty("You have edited no sentence yet.", h("p", null, how));
  }
  return [
    h("p.quiet.toolbar", null, "Saved in ", own(status.file)),
    h("ol.hits", null, sentences.map(item)),
  ];
}

export const update = () => show(null, () => get("edits"), draw);
