// Numbers and dates in words. A date is shown as it was written, in no other time zone.

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

export const number = (value) => value.toLocaleString("en");

export function counted(count, noun, plural = `${noun}s`) {
  return `${number(count)} ${count === 1 ? noun : plural}`;
}

/** Milliseconds on the clock of the moment's own zone. */
export function clock(moment) {
  return Date.parse(moment.length > 10 ? `${moment.slice(0, 19)}Z` : moment);
}

export const hourOf = (moment) => moment.slice(11, 16);

export function dayLabel(moment, { year = true } = {}) {
  const [y, month, day] = moment.slice(0, 10).split("-");
  return [day && Number(day), MONTHS[month - 1], (year || !month) && y].filter(Boolean).join(" ");
}

export const momentLabel = (moment) => `${dayLabel(moment)} ${hourOf(moment)}`.trim();

export function stepLabel(moment, step) {
  if (step === "year") return moment.slice(0, 4);
  if (step === "month") return dayLabel(moment.slice(0, 7));
  return step === "week" ? `Week of ${dayLabel(moment)}` : momentLabel(moment);
}

export function periodLabel(from, to) {
  if (!from || !to) return from ? `From ${momentLabel(from)}` : `Until ${momentLabel(to)}`;
  if (from === to) return momentLabel(from);
  if (from.slice(0, 10) === to.slice(0, 10)) {
    return `${dayLabel(from)}, ${hourOf(from) || "00:00"}–${hourOf(to) || "23:59"}`;
  }
  const start = dayLabel(from, { year: from.slice(0, 4) !== to.slice(0, 4) });
  return `${`${start} ${hourOf(from)}`.trim()} – ${momentLabel(to)}`;
}

const TYPES = { news: "News", blog: "Blog", qa: "Q&A", post: "Post", mail: "Mail" };

export const typeLabel = (type) => TYPES[type] ?? type;
