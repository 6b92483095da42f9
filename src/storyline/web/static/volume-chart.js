// The overview's chart: bars of documents, marks beneath them, and a period to drag.

import { barPath } from "./parts/bars.js";
import { fill, h, own, svg } from "./parts/dom.js";
import { counted, dayLabel, hourOf, periodLabel, stepLabel } from "./parts/words.js";
import { barOf, bars, choose } from "./period.js";
import { open } from "./quoting.js";

const [TOP, BASE, HEIGHT] = [4, 56, 94];
const ROWS = { event: BASE + 8, update: BASE + 17 };
const TICK_ROOM = 64;
const GRIP = 6;

/** The finest of the calendar's divisions whose labels have room. */
function ticks(starts, step, pitch) {
  const [day, month] = [(at) => dayLabel(at, { year: false }), (at) => dayLabel(at.slice(0, 7))];
  const months = (size) => (at) => at.slice(0, 4) + Math.floor((at.slice(5, 7) - 1) / size);
  const years = (size) => (at) => Math.floor(at.slice(0, 4) / size);
  const hours = (size) => (at) => at.slice(0, 10) + Math.floor(at.slice(11, 13) / size);
  const days = (size) => (at) => Math.floor((Date.parse(at.slice(0, 10)) / 864e5 + 3) / size);
  const divisions = [
    ...(step === "hour" ? [1, 3, 6, 12] : []).map((
      size,
    ) => [hours(size), (at) => hourOf(at) === "00:00" ? day(at) : hourOf(at)]),
    ...(step === "hour" || step === "day" ? [1, 2, 7, 14] : []).map((size) => [days(size), day]),
    ...(step === "year" ? [] : [1, 2, 3, 6]).map((size) => [months(size), month]),
    ...[1, 2, 5, 10, 50].map((size) => [years(size), (at) => at.slice(0, 4)]),
  ];
  for (const [part, label] of divisions) {
    const found = [...starts.keys()].filter((at) =>
      at && part(starts[at]) !== part(starts[at - 1])
    );
    if (found.every((at, n) => !n || (at - found[n - 1]) * pitch >= TICK_ROOM)) {
      return found.map((at) => [at, label(starts[at])]);
    }
  }
  return [];
}

export function volumeChart() {
  const canvas = svg("svg", { height: HEIGHT, "aria-hidden": true });
  const tip = h("div.tip", { hidden: true });
  const element = h(
    "div.chart",
    { onpointerdown, onpointermove, onpointerup, onpointercancel: leave, onpointerleave: leave },
    canvas,
    tip,
  );
  const marks = { event: [], update: [] };
  let overview = { starts: [], counts: [] };
  let drag = null;

  const pitch = () => element.clientWidth / overview.counts.length;
  const centre = (bar) => (bar + 0.5) * pitch();
  const placed = (kind) =>
    marks[kind].map((entry) => ({ entry, bar: barOf(entry.date) })).filter(({ bar }) => bar >= 0);

  function draw() {
    const { starts, counts, step } = overview;
    const width = element.clientWidth;
    if (!counts.length || !width) return fill(canvas);
    const chosen = drag?.bars ?? bars();
    const [left, right] = chosen ? [chosen[0] * pitch(), (chosen[1] + 1) * pitch()] : [0, width];
    const d = barPath(counts, width, BASE, BASE - TOP);
    const tick = ([at, label]) =>
      at * pitch() < width - 44 && [
        svg("path", { class: "axis", d: `M${Math.round(at * pitch()) + 0.5} ${HEIGHT - 13}v11` }),
        svg("text", { x: at * pitch() + 5, y: HEIGHT - 3 }, label),
      ];
    const dot = ({ entry, bar }) =>
      svg("circle", {
        class: "event",
        cx: centre(bar),
        cy: ROWS.event,
        r: 2 + 1.75 * (entry.weight ?? 0.5),
      });
    const wedge = ({ bar }) =>
      svg("path", { class: "update", d: `M${centre(bar)} ${ROWS.update - 3}l3 5.5h-6z` });
    fill(
      canvas,
      chosen &&
        svg("rect", { class: "window", x: left, width: right - left, y: 0.5, height: BASE, rx: 3 }),
      svg("path", { class: chosen ? "outside" : "bars", d }),
      chosen &&
        svg(
          "svg",
          { x: left, width: right - left },
          svg("path", { class: "inside", d, transform: `translate(${-left})` }),
        ),
      svg("path", { class: "axis", d: `M0 ${BASE + 0.5}H${width}` }),
      ticks(starts, step, pitch()).map(tick),
      placed("update").map(wedge),
      placed("event").map(dot),
    );
  }

  function pointAt(event) {
    const box = element.getBoundingClientRect();
    const [x, y] = [event.clientX - box.left, event.clientY - box.top];
    const bar = Math.max(Math.min(Math.floor(x / pitch()), overview.counts.length - 1), 0);
    const away = (mark) => Math.abs(centre(mark.bar) - x);
    const near = y > BASE ? placed(y < ROWS.update - 4 ? "event" : "update") : [];
    const [mark] = near.filter((each) => away(each) <= GRIP).sort((a, b) => away(a) - away(b));
    return { x, bar, mark };
  }

  /** What a drag from here would do: the bars that it gives for the bar that it reaches. */
  function gesture({ x, bar }) {
    const from = (anchor) => (reached) => [Math.min(anchor, reached), Math.max(anchor, reached)];
    const [first, last] = bars() ?? [NaN, NaN];
    if (Math.abs(x - first * pitch()) < GRIP) return { cursor: "ew-resize", to: from(last) };
    if (Math.abs(x - (last + 1) * pitch()) < GRIP) return { cursor: "ew-resize", to: from(first) };
    if (!(first <= bar && bar <= last)) return { cursor: "crosshair", to: from(bar) };
    const shift = (reached) =>
      Math.max(Math.min(reached - bar, overview.counts.length - 1 - last), -first);
    return { cursor: "grab", to: (reached) => [first + shift(reached), last + shift(reached)] };
  }

  function tell(x, ...content) {
    fill(tip, content).hidden = false;
    tip.style.left = `${
      Math.max(Math.min(x - tip.offsetWidth / 2, element.clientWidth - tip.offsetWidth), 0)
    }px`;
  }

  function onpointerdown(event) {
    if (event.button) return;
    element.setPointerCapture(event.pointerId);
    drag = { start: pointAt(event), ...gesture(pointAt(event)) };
  }

  function onpointermove(event) {
    const { starts, ends, counts, step } = overview;
    const point = pointAt(event);
    if (drag && (drag.bars || Math.abs(point.x - drag.start.x) > 3)) {
      drag.bars = drag.to(point.bar);
      tell(point.x, h("b", null, periodLabel(starts[drag.bars[0]], ends[drag.bars[1]])));
      return draw();
    }
    element.style.cursor = point.mark ? "pointer" : gesture(point).cursor;
    const bar = point.mark?.bar ?? point.bar;
    const said = point.mark && h("p", null, own(point.mark.entry.sentences[0].text));
    tell(
      point.x,
      h("b", null, stepLabel(starts[bar], step)),
      ` ${counted(counts[bar], "document")}`,
      said,
    );
  }

  function onpointerup() {
    if (!drag) return;
    const { start, bars: dragged } = drag;
    drag = null;
    if (!dragged && start.mark) open(start.mark.entry.sentences[0]);
    else choose(...(dragged ?? [start.bar, start.bar]));
    leave();
  }

  function leave() {
    drag = null;
    tip.hidden = true;
    draw();
  }

  new ResizeObserver(draw).observe(element);
  return {
    element,
    draw,
    show(given) {
      overview = given;
      draw();
    },
    mark(kind, entries) {
      marks[kind] = entries;
      draw();
    },
  };
}
