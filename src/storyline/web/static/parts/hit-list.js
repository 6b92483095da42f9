// Search results.

import { h } from "./dom.js";
import { quoteView } from "./quote.js";

/** `options` are those of `quoteView`. */
export function hitList(hits, options) {
  const item = ({ title, sentence, copies }) => {
    const headline = sentence.field === "text" && title?.trim() !== sentence.text && title;
    const quote = copies > sentence.copies ? { ...sentence, copies, of: "document" } : sentence;
    return h("li", null, quoteView(quote, { ...options, headline: headline || null }));
  };
  return h("ol.hits", null, hits.map(item));
}
