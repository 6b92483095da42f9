// The story's volume over time, with the period and the filters that govern every view.

import { get } from "./api.js";
import { button, chip, iconButton, menu } from "./parts/controls.js";
import { fill, h, own } from "./parts/dom.js";
import { counted, number, periodLabel, typeLabel } from "./parts/words.js";
import { step, useAxis, zoom } from "./period.js";
import { region } from "./region.js";
import { ALL_TIMES, go, selection, state } from "./state.js";
import { status } from "./story.js";
import { findTopic } from "./topic-tree.js";
import { volumeChart } from "./volume-chart.js";

const chart = volumeChart();
const [picker, pickerPanel] = menu("", dateForm, { kind: "period", "data-key": "period" });
const reset = button("Reset", () => go(ALL_TIMES), { kind: "link" });
const [count, chips, topicName, peak] = [
  h("span.quiet", { role: "status" }),
  h("span.chips"),
  h("bdi"),
  h("span"),
];
const [showCount, showTopic, showVolume, showEvents, showUpdates] = [
  count,
  topicName,
  peak,
  h("span"),
  h("span"),
]
  .map((part) => region(part, { quiet: true }));
let overview = { starts: [], ends: [] };

const controls = h(
  "div.bar",
  null,
  picker,
  pickerPanel,
  h(
    "span.group",
    null,
    iconButton("left", "Earlier period", () => step(-1)),
    iconButton("right", "Later period", () => step(1)),
    iconButton("add", "Zoom in", () => zoom(0.5)),
    iconButton("less", "Zoom out", () => zoom(2)),
  ),
  reset,
);
const key = h(
  "span.key",
  null,
  peak,
  h("span.event", null, "Key event"),
  h("span.update", null, "Update"),
);

export const element = h(
  "section.overview",
  { "aria-label": "Overview" },
  h("div.bar", null, controls, chips, count, key),
  chart.element,
);

function dateForm() {
  const hasHours = overview.step === "hour";
  const field = (label, name, value) => {
    const written = hasHours && value.length === 10
      ? `${value}T${name === "to" ? "23:59" : "00:00"}`
      : value;
    const type = hasHours ? "datetime-local" : "date";
    return h(
      "label",
      null,
      label,
      h("input", { type, name, value: written.slice(0, hasHours ? 16 : 10) }),
    );
  };
  const onsubmit = (event) => {
    event.preventDefault();
    pickerPanel.hidePopover();
    go(Object.fromEntries(new FormData(event.target)));
  };
  return h(
    "form",
    { onsubmit },
    field("From", "from", state.from || overview.starts[0]),
    field("To", "to", state.to || overview.ends.at(-1)),
    h("button.primary", null, "Show this period"),
  );
}

function drawControls() {
  const isDated = overview.starts.length > 0;
  const isWhole = !state.from && !state.to;
  controls.hidden = chart.element.hidden = key.hidden = !isDated;
  reset.hidden = isWhole;
  if (!isDated) return;
  const span = [overview.starts[0], overview.ends.at(-1)].map((moment) => moment.slice(0, 10));
  fill(picker, periodLabel(...(isWhole ? span : [state.from, state.to])));
  chart.draw();
}

/** The marks wait for `main`, the view, so as not to slow it. */
export function update(main) {
  const chosen = selection();
  const always = { ...chosen, ...ALL_TIMES };
  drawControls();
  fill(
    chips,
    state.topic && chip(["Topic: ", topicName], "Show all topics", () => go({ topic: "" })) || null,
    state.source &&
        chip(
          ["Source: ", own(typeLabel(state.source))],
          "Show all sources",
          () => go({ source: "" }),
        ) || null,
  );
  if (state.topic) {
    showTopic(
      state.topic,
      () => get("topics", { words: 0 }),
      (root) => findTopic(root, state.topic)?.label ?? "unknown",
    );
  }
  showVolume(always, () => get("overview", always), (found) => {
    useAxis(overview = found);
    drawControls();
    chart.show(found);
    const each = found.step === "hour" ? `an hour (${status.timezone})` : `a ${found.step}`;
    return `Up to ${number(Math.max(0, ...found.counts))} ${each}`;
  });
  const counting = () => Promise.all([get("info", chosen), get("info")]);
  showCount(chosen, counting, ([part, whole]) => {
    const all = counted(whole.documents, "document");
    return part.documents < whole.documents ? `${number(part.documents)} of ${all}` : "";
  });
  const marks = (method, earlier) => async () => {
    await earlier;
    return get("timeline", { ...always, method }).catch(() => ({ entries: [] }));
  };
  const events = showEvents(
    always,
    marks("events", main),
    ({ entries }) => chart.mark("event", entries),
  );
  showUpdates(always, marks("updates", events), ({ entries }) => chart.mark("update", entries));
}
