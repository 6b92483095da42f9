// The explorer's document, with sentences that can be picked.

import { documentText } from "/static/parts/document-text.js";
import { fill, h } from "/static/parts/dom.js";
import { act } from "./session.js";

function asPage(opened) {
  const passages = (field) =>
    opened.sentences.filter((sentence) => sentence.field === field).map((sentence) => ({
      before: sentence.before,
      sentence: Object.assign(sentence, { document: opened.id }),
    }));
  return { ...opened, title: passages("title"), text: passages("text") };
}

/** A document to read only, with the sentence that `cited` points at marked. */
export function readable(opened, cited) {
  const current = opened.sentences.find(({ field, start }) =>
    field === cited?.field && start === cited?.start
  );
  return documentText(asPage(opened), { current });
}

/** Returns `{ element, update(view) }`. `canPick(sentence)` may rule some out. */
export function picking(canPick = () => true) {
  const element = h("div.picking");
  let shownId;
  let boxes = [];

  function box(span, sentence) {
    const toggle = () => {
      const action = span.ariaChecked === "true" ? "unpick" : "pick";
      act(action, { document: shownId, sentence: sentence.number });
    };
    span.role = "checkbox";
    span.tabIndex = 0;
    span.onclick = () => getSelection().isCollapsed && toggle();
    span.onkeydown = (event) => {
      if (event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
      toggle();
    };
    return { span, number: sentence.number };
  }

  function update({ document: opened, picked }) {
    if (!opened) return fill(element, h("p.quiet", null, "Click a result to read it here."));
    if (opened.id !== shownId) {
      shownId = opened.id;
      const spans = fill(element, readable(opened)).querySelectorAll(".sentence");
      boxes = opened.sentences.flatMap((each, at) => canPick(each) ? [box(spans[at], each)] : []);
      element.scrollTop = 0;
      // On a narrow screen the document is below the results.
      element.querySelector(".cite").scrollIntoView({ block: "nearest" });
    }
    for (const { span, number } of boxes) {
      const isPicked = picked.some((each) => each.document === shownId && each.sentence === number);
      span.ariaChecked = isPicked;
      span.classList.toggle("current", isPicked);
    }
  }
  return { element, update };
}
