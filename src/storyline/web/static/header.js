// The story's name, the search box, and what can be done with the story as a whole.

import { get, url } from "./api.js";
import { showKeys } from "./keys.js";
import { button, icon, iconButton, menu } from "./parts/controls.js";
import { fill, h, own } from "./parts/dom.js";
import { counted } from "./parts/words.js";
import { region } from "./region.js";
import { ALL_TIMES, go, selection, state } from "./state.js";
import { status } from "./story.js";
import { chooseFiles, refresh, showReading } from "./uploads.js";

const FORMATS = { md: "Markdown", csv: "CSV", json: "JSON", svg: "SVG" };
const root = document.documentElement;
root.dataset.theme = localStorage.getItem("theme") ?? "";

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme = other === system ? "" : other);
}

async function downloads(view) {
  const links = (name, path, parameters) => [
    h("h2", null, name),
    h(
      "div.bar",
      null,
      Object.entries(FORMATS).map(([format, label]) =>
        h("a", {
          href: url(path, { ...parameters, format }),
          download: true,
          "aria-label": `${name} as ${label}`,
        }, label)
      ),
    ),
  ];
  return [
    links(view.label, ...await view.download()),
    links("Volume over time", "overview", { ...selection(), ...ALL_TIMES }),
    h("h2", null, "To send to a colleague"),
    h("a", { href: url("report", selection()), download: true }, "Report, as one page"),
  ];
}

export function header(currentView) {
  const [title, about] = [h("h1", { dir: "auto" }), h("p.about")];
  const showAbout = region(about, { quiet: true });
  const box = h("input", {
    type: "search",
    name: "q",
    dir: "auto",
    maxlength: 1000,
    autocomplete: "off",
    placeholder: "Search this story",
    "aria-label": "Search this story",
    title: 'Words, "a phrase", this OR that, -not',
    oninput: () => box.value || go({ q: "" }),
  });
  const onsubmit = (event) => {
    event.preventDefault();
    go({ q: box.value.trim(), cluster: "", order: "" });
  };
  const refreshing = button("Refresh", refresh, { kind: "plain", symbol: "refresh" });
  const downloadMenu = () => {
    const panel = h("div");
    region(panel)(null, () => downloads(currentView()), (links) => links);
    return panel;
  };
  const element = h(
    "header",
    null,
    h("div.identity", null, title, about),
    h("form.search", { role: "search", onsubmit }, icon("search"), box),
    h(
      "div.tools",
      null,
      refreshing,
      button("Add files", chooseFiles, { kind: "plain", symbol: "add" }),
      menu("Download", downloadMenu, { symbol: "download" }),
      iconButton("theme", "Switch between light and dark", switchTheme),
      h("button.plain.square.keys", {
        type: "button",
        "aria-label": "Keyboard shortcuts",
        title: "Keyboard shortcuts",
        onclick: showKeys,
      }, "?"),
    ),
  );

  let query;
  function update() {
    fill(title, status.title);
    refreshing.hidden = !status.follows;
    if (query !== state.q) box.value = query = state.q;
    showAbout(null, () => get("info"), (info) => {
      const sources = Object.keys(info.sources).length;
      const skipped = status.reading?.skipped;
      return [
        h(
          "span",
          null,
          counted(info.documents, "document"),
          sources > 1 && ` from ${counted(sources, "source")}`,
        ),
        info.undated > 0 && h("span", null, counted(info.undated, "undated", "undated")),
        skipped > 0 &&
        button(`${counted(skipped, "item")} skipped`, () => showReading(status.reading), {
          kind: "link",
        }),
        status.file &&
        h("span", { title: status.file }, "Saved in ", own(status.file.split(/[\\/]/).at(-1))),
      ];
    });
  }
  return { element, update };
}
