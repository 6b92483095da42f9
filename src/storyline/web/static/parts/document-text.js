// A document, sentence by sentence.

import { h } from "./dom.js";
import { marked, origin, quoteKey } from "./quote.js";

const WEB_ADDRESS = /^https?:\/\//i;

function paragraphs(passages, after, sentenceView) {
  const blocks = [[]];
  const addGap = (gap) => {
    const [first, ...rest] = gap.split(/\s*\n\s*/);
    blocks.at(-1).push(first);
    blocks.push(...rest.map((text) => [text]));
  };
  for (const { before, sentence } of passages) {
    addGap(before);
    blocks.at(-1).push(sentenceView(sentence));
  }
  addGap(after);
  return blocks.filter((block) => block.some(Boolean)).map((block) =>
    h("p", { dir: "auto" }, block)
  );
}

/** `page` is a `Page` of the library. `current` is one of its sentences; `choose` takes a click. */
export function documentText(page, { current, choose } = {}) {
  const sentenceView = (sentence) =>
    h("span.sentence", {
      class: [sentence === current && "current", sentence.pinned && "pinned"].filter(Boolean).join(
        " ",
      ),
      "data-sentence": quoteKey(sentence),
      onclick: choose && (() => getSelection().isCollapsed && choose(sentence)),
    }, marked(sentence));
  const external = { href: page.url, target: "_blank", rel: "noopener noreferrer" };
  const title = page.title.map(({ before, sentence }) => [before, sentenceView(sentence)]);
  return h(
    "article.document",
    null,
    h(
      "div.cite",
      null,
      origin(page, { hours: true }),
      WEB_ADDRESS.test(page.url ?? "") && h("a", external, "Original"),
      page.revision !== undefined && h("span.flag", null, "An earlier text, since rewritten"),
    ),
    title.length > 0 && h("h2", { dir: "auto" }, title),
    h("div.text", null, paragraphs(page.text, page.after, sentenceView)),
  );
}
