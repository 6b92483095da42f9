// Search results.

import { h } from "./dom.js";
import { quoteView } from "./quote.js";

/** `options` are those of `quoteView`. */
export function hitList(hits, options) {
  const item = ({ title, sentence }) => {
    const headline = sentence.field === "text" && title?.trim() !== sentence.text && title;
    return h("li", null, quoteView(sentence, { ...options, headline: headline || null }));
  };
  return h("ol.hits", null, hits.map(item));
}
