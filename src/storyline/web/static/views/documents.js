// Search results, and their clusters.

import { get } from "../api.js";
import { button, empty, segmented } from "../parts/controls.js";
import { h, own } from "../parts/dom.js";
import { hitList } from "../parts/hit-list.js";
import { toast } from "../parts/toast.js";
import { counted, dayLabel, number } from "../parts/words.js";
import { citing, editable, placeOf } from "../quoting.js";
import { clearFilters, region } from "../region.js";
import { go, selection, state } from "../state.js";

const PAGE = 20;
const CLUSTERED = 100;
const DOWNLOADED = 1000;
const ALL = "All results";

const [list, groups] = [h("div"), h("div")];
const [showList, showGroups] = [region(list), region(groups, { quiet: true })];
let [hits, clusters] = [[], []];

export const label = "Documents";
export const element = h(
  "div.split.search-results",
  null,
  list,
  h("aside.side", { "aria-label": "Clusters" }, groups),
);
export const download = () => ["search", { ...asked(), limit: DOWNLOADED }];

export function trail() {
  const quotes = hits.map((hit) => hit.sentence);
  return { quotes, label: state.cluster || ALL, across: clusters.length ? across : null };
}

const orders = () => ({
  ...(state.q && { relevance: "Best match" }),
  newest: "Newest",
  date: "Oldest",
});
const order = () => Object.hasOwn(orders(), state.order) ? state.order : Object.keys(orders())[0];
const asked = () => ({ ...selection(), order: order() });

async function loadClusters(parameters) {
  const found = await get("search", { ...parameters, limit: CLUSTERED, cluster: true });
  const members = ({ documents }) => found.hits.filter((hit) => documents.includes(hit.document));
  return (found.clusters ?? []).map((cluster) => ({
    label: cluster.label,
    hits: members(cluster),
  }));
}

function across(direction) {
  const at = clusters.findIndex((cluster) => cluster.label === state.cluster);
  const next = clusters.at((at < 0 && direction < 0 ? -1 : at + direction) % clusters.length);
  go({ cluster: next.label, ...placeOf(next.hits[0].sentence) });
}

async function load(parameters, name) {
  const found = await get("search", { ...parameters, limit: PAGE });
  const cluster = name && (await loadClusters(parameters)).find((each) => each.label === name);
  return { ...found, parameters, cluster };
}

function summary({ total, distinct, first_mention: first, cluster }) {
  if (cluster) {
    return h(
      "p",
      { role: "status" },
      h("b", null, own(cluster.label)),
      ` ${counted(cluster.hits.length, "document")}`,
    );
  }
  return h(
    "p.about",
    { role: "status" },
    h("b", null, counted(total, "document")),
    distinct < total && h("span", null, `${counted(total - distinct, "copy", "copies")} folded`),
    first &&
      button(`First mentioned ${dayLabel(first.published)}`, () => citing.open(first), {
        kind: "link",
      }),
  );
}

function draw(found) {
  const shown = hits = [...(found.cluster || found).hits];
  if (!hits.length) return empty(found.note ?? "Nothing was found.", clearFilters());
  const options = { ...editable(), hours: found.over_time?.step === "hour" };
  const items = hitList(hits, options);
  const showMore = async () => {
    const offset = shown.length;
    const next = await get("search", { ...found.parameters, limit: PAGE, offset });
    if (shown.length > offset) return;
    shown.push(...next.hits);
    items.append(...hitList(next.hits, options).children);
    more.hidden = shown.length >= found.distinct;
    items.dispatchEvent(new Event("drawn", { bubbles: true }));
  };
  const more = button("Show more", () => showMore().catch((error) => toast(error.message)), {
    hidden: Boolean(found.cluster) || hits.length >= found.distinct,
  });
  const sorting = segmented("Order", orders(), order(), (name) => go({ order: name, cluster: "" }));
  return [h("div.bar.toolbar", null, summary(found), h("span.end", null, sorting)), items, more];
}

function drawGroups(found) {
  clusters = found;
  const row = (name, value, count) =>
    h(
      "li",
      null,
      h(
        "button.row",
        {
          type: "button",
          "aria-pressed": value === state.cluster,
          "data-key": `cluster ${value}`,
          onclick: () => go({ cluster: value }),
        },
        h("span.name", null, own(name)),
        count && h("span.count", null, number(count)),
      ),
    );
  const rows = clusters.map(({ label, hits }) => row(label, label, hits.length));
  return rows.length > 0 && [
    h("h2", null, "Clusters"),
    h("ul.rows", null, row(ALL, ""), rows),
    h("p.quiet.footnote", null, `Among the first ${CLUSTERED} results`),
  ];
}

export function update() {
  const [parameters, name] = [asked(), state.cluster];
  const drawn = showList([parameters, name], () => load(parameters, name), draw);
  showGroups([parameters, name], () => drawn.then(() => loadClusters(parameters)), drawGroups);
  return drawn;
}
