// Two summaries side by side.

import { button, dialog } from "/static/parts/controls.js";
import { h, own } from "/static/parts/dom.js";
import { counted, typeLabel } from "/static/parts/words.js";
import { plainPage, question } from "./forms.js";
import { readable } from "./reading.js";
import { act } from "./session.js";

export function ratingPage(first) {
  let latest;

  async function open(id, cited) {
    await act("open", { document: id });
    if (latest.document?.id !== id) return;
    const shown = dialog("Source", readable(latest.document, cited));
    shown.querySelector(".current")?.scrollIntoView({ block: "center" });
  }

  const sentence = ({ text, strong, citation }) =>
    h(
      "div.quote",
      { class: strong && "strong" },
      h("p.said", { dir: "auto" }, text),
      citation && h(
        "div.cite",
        null,
        typeLabel(citation.source_type),
        button(citation.source ?? "Source", () => open(citation.document, citation), {
          kind: "link",
        }),
      ),
    );
  const side = ({ sentences, counts, active }, at) =>
    h(
      "section.summary",
      null,
      h(
        "div.bar",
        null,
        h("h2", null, `Summary ${"AB"[at]}`),
        active && h("span.active", null, "Active"),
        Object.entries(counts ?? {}).map(([type, count]) =>
          h("span.quiet", null, `${typeLabel(type)} ${count}`)
        ),
      ),
      sentences.map(sentence),
    );
  const source = ({ id, title }) =>
    h("li", null, button(own(title), () => open(id), { kind: "link" }));
  const { element } = plainPage(
    first,
    h("div.sides", null, first.sides.map(side)),
    h(
      "details",
      null,
      h("summary", null, `Read the source: ${counted(first.documents.length, "document")}`),
      h("ul", null, first.documents.map(source)),
    ),
    first.questions.map(question),
  );
  element.classList.add("broad");
  return { element, update: (view) => latest = view };
}
