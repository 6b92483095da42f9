// The final ranking, beside a picture of each interface.

import { h, own } from "/static/parts/dom.js";
import { aidView } from "./aid.js";
import { plainPage } from "./forms.js";

function reminder({ name, story, aid }) {
  const picture = h(
    "div.picture",
    { inert: true },
    h("div.dummy", null, "Search"),
    aidView(aid)?.element,
  );
  return h("figure", null, h("figcaption", null, h("b", null, name), ": ", own(story)), picture);
}

export function rankingPage(view) {
  const names = view.reminders.map(({ name }) => name);
  const options = () =>
    ["", ...names.keys()].map((at) => h("option", null, at === "" ? "" : at + 1));
  const row = ([criterion, text]) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, text),
      names.map((name, at) => {
        const named = { name: `${criterion}/${at + 1}`, "aria-label": `${text} ${name}` };
        return h("td", null, h("select", { ...named, required: true }, options()));
      }),
    );
  const page = plainPage(
    view,
    h("div.reminders", null, view.reminders.map(reminder)),
    h(
      "table.ranks",
      null,
      h("tr", null, h("td"), names.map((name) => h("th", { scope: "col" }, name))),
      Object.entries(view.criteria).map(row),
    ),
  );
  page.element.classList.add("broad");
  return page;
}
