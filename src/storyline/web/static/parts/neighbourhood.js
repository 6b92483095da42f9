// A document's neighbours, by time and by how alike their text is.

import { fill, h, own } from "./dom.js";
import { clock, dayLabel, momentLabel } from "./words.js";

const percent = (share) => `${100 * share}%`;

export function neighbourhood(page, hits, open) {
  const times = [page, ...hits].map((each) => each.published).filter(Boolean);
  times.sort((a, b) => clock(a) - clock(b));
  const [first, last] = [times[0], times.at(-1)];
  const length = first ? clock(last) - clock(first) : 0;
  const across = ({ published }) =>
    published && length ? (clock(published) - clock(first)) / length : 0.5;
  const [best, least] = [hits[0], hits.at(-1)].map((hit) => hit.near.text);
  const height = (hit) => 0.12 + 0.88 * ((hit.near.text - least) / (best - least) || 0);
  const label = length < 3 * 86_400_000 ? momentLabel : dayLabel;

  const caption = h("p.caption", { "aria-hidden": true });
  const figures = (hit) =>
    `${Math.round(100 * hit.near.text)}% alike, ${
      hit.published ? label(hit.published) : "undated"
    }`;
  const tell = (hit) =>
    fill(caption, h("span.quiet", null, figures(hit)), " ", own(hit.title ?? hit.sentence.text));
  const dot = (hit, rank) =>
    h("button.dot", {
      type: "button",
      "aria-label": `${hit.title ?? hit.sentence.text} (${figures(hit)})`,
      style: {
        left: percent(across(hit)),
        bottom: percent(height(hit)),
        "z-index": hits.length - rank,
      },
      onclick: () => open(hit.sentence),
      onpointerenter: () => tell(hit),
      onfocus: () => tell(hit),
    });
  tell(hits[0]);
  const here = page.published && h("span.here", { style: { left: percent(across(page)) } });
  const ends = first ? [first, last].map((time) => h("span", null, label(time))) : [];
  return [
    h("div.plot", { role: "group", "aria-label": "Similar documents" }, here, hits.map(dot)),
    h("div.ends", null, ends[0], h("span", null, "higher is more alike"), ends[1]),
    caption,
  ];
}
