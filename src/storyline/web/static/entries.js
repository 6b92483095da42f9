// Dated quotations down a line.

import { h, own } from "./parts/dom.js";
import { quoteView } from "./parts/quote.js";
import { dayLabel, hourOf, stepLabel } from "./parts/words.js";
import { editable } from "./quoting.js";

export const quotesOf = (entries) => entries.flatMap((entry) => entry.sentences);

function when(date, step, previous) {
  if (!date) return "Undated";
  if (step === "hour") {
    const isNewDay = date.slice(0, 10) !== previous?.slice(0, 10);
    return [hourOf(date), isNewDay && h("small", null, dayLabel(date))];
  }
  if (step === "month" || step === "year") return stepLabel(date, step);
  const isNewYear = date.slice(0, 4) !== previous?.slice(0, 4);
  return [
    step === "week" && "Week of ",
    dayLabel(date, { year: false }),
    isNewYear && h("small", null, date.slice(0, 4)),
  ];
}

export function entryList(entries, step, { upcoming = false } = {}) {
  const item = ({ date, topic, weight = 0.3, sentences }, at) =>
    h(
      "li.entry",
      { style: { "--weight": weight } },
      h("time.when", { datetime: date }, when(date, step, entries[at - 1]?.date)),
      h(
        "div.what",
        null,
        topic && h("p.kicker", null, own(topic)),
        sentences.map((quote) => quoteView(quote, { ...editable(date), hours: step === "hour" })),
      ),
    );
  return h("ol.timeline", { class: upcoming && "upcoming" }, entries.map(item));
}
