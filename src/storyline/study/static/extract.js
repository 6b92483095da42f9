// Picking a gold extract.

import { button } from "/static/parts/controls.js";
import { fill, h } from "/static/parts/dom.js";
import { counted } from "/static/parts/words.js";
import { countdown, heading, once } from "./forms.js";
import { picking } from "./reading.js";
import { act } from "./session.js";

export function extractPage(first) {
  const [clock, reader] = [countdown(), picking((sentence) => sentence.field === "text")];
  const count = h("span.word-count", { role: "status" });
  const waiting = h("span.quiet", null, "Read for ", clock.element, " more");
  const submit = button(first.button, once(() => act("finish")), { kind: "primary" });

  function update(view) {
    const [lacking, extra] = [view.min_words - view.words, view.words - view.max_words];
    const advice = lacking > 0 ? `add ${lacking} or more` : extra > 0 && `${extra} too many`;
    fill(count, h("b", null, counted(view.words, "word")), `: ${advice || "within the limits"}`);
    count.classList.toggle("met", !advice);
    clock.set(view.seconds_left);
    waiting.hidden = !view.seconds_left;
    submit.disabled = Boolean(advice || view.seconds_left);
    reader.update(view);
  }

  const element = h(
    "div.leaf",
    null,
    heading(first),
    h("p.quiet", null, first.text),
    reader.element,
    h("div.bar.foot", null, count, h("span.end"), waiting, submit),
  );
  return { element, update };
}
