// The chosen period, as a run of the overview's bars.

import { clock } from "./parts/words.js";
import { ALL_TIMES, go, state } from "./state.js";

const DAY_MS = 86_400_000;
const USUAL_LENGTHS = { hour: [1, 3, 6, 24], day: [1, 7, 28], week: [1, 4, 13], month: [1, 3, 12] };
const MOST_STEPS = 40;

let axis = { starts: [], ends: [], counts: [] };

export const useAxis = (overview) => axis = overview;

/** The last millisecond of a year, month or day; a time is itself. */
function closing(moment) {
  if (moment.length > 10) return clock(moment);
  const [year, month = 12, day] = moment.split("-").map(Number);
  return (day ? clock(moment) + DAY_MS : Date.UTC(year, month)) - 1;
}

/** The bar that holds a moment, or -1. */
export function barOf(moment) {
  const time = clock(moment);
  const at = axis.ends.findIndex((end) => time <= closing(end));
  return at === 0 && closing(moment) < clock(axis.starts[0]) ? -1 : at;
}

/** `[first, last]`, or null for the whole story. */
export function bars() {
  if (!state.from && !state.to) return null;
  const first = state.from ? axis.ends.findIndex((end) => clock(state.from) <= closing(end)) : 0;
  const last = axis.starts.findLastIndex((start) => !state.to || clock(start) <= closing(state.to));
  return first < 0 || last < first ? null : [first, last];
}

export function choose(first, last, options) {
  const final = axis.starts.length - 1;
  if (first <= 0 && last >= final) return go(ALL_TIMES, options);
  go({ from: axis.starts[Math.max(first, 0)], to: axis.ends[Math.min(last, final)] }, options);
}

function usualLength() {
  const fits = (length) => axis.starts.length / length <= MOST_STEPS;
  return USUAL_LENGTHS[axis.step]?.find(fits) ?? Math.ceil(axis.starts.length / MOST_STEPS);
}

/** Moves to the next or previous period of this length that has documents; false at the end. */
export function step(direction, options) {
  const [total, now] = [axis.starts.length, bars()];
  const length = now ? now[1] - now[0] + 1 : usualLength();
  let first = now ? now[0] + direction * length : direction > 0 ? 0 : total - length;
  for (; first < total && first + length > 0; first += direction * length) {
    if (axis.counts.slice(Math.max(first, 0), first + length).some(Boolean)) {
      const start = Math.max(Math.min(first, total - length), 0);
      choose(start, start + length - 1, options);
      return length < total;
    }
  }
  return false;
}

/** From the whole story, zooming in goes to its busiest part. */
export function zoom(factor) {
  const total = axis.starts.length;
  const [first, last] = bars() ?? [0, total - 1];
  const middle = bars() ? (first + last) / 2 : axis.counts.indexOf(Math.max(...axis.counts));
  const length = Math.max(Math.round((last - first + 1) * factor), 1);
  const start = Math.max(Math.min(Math.round(middle - (length - 1) / 2), total - length), 0);
  if (total) choose(start, start + length - 1);
}
