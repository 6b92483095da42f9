// Waits for the story, builds the page, and keeps it in step with the address.

import { header } from "./header.js";
import { listenToKeys } from "./keys.js";
import * as overview from "./overview.js";
import { fill, h, isPlainClick } from "./parts/dom.js";
import * as reader from "./reader.js";
import { go, href, onChange, redraw, state } from "./state.js";
import { checkStatus, noticeChanges, status, workLabel } from "./story.js";
import { acceptDrops } from "./uploads.js";
import * as documents from "./views/documents.js";
import * as edits from "./views/edits.js";
import * as graph from "./views/graph.js";
import * as news from "./views/news.js";
import * as timeline from "./views/timeline.js";
import * as topics from "./views/topics.js";

// A view has a `label`, an `element`, `update()`, `trail()` for the reader, and `download()`.
const VIEWS = { "": timeline, graph, topics, documents, news, edits };

const currentView = () => Object.hasOwn(VIEWS, state.view) ? VIEWS[state.view] : timeline;

async function waitForStory() {
  const opening = document.getElementById("opening");
  const [title, work] = [h("h1", { dir: "auto" }), h("p.quiet")];
  const bar = h("progress", { "aria-label": "Progress" });
  while (
    !(await checkStatus().catch((error) => Object.assign(status, { error: error.message }))).ready
  ) {
    if (!title.isConnected) opening.append(title, bar, work);
    fill(title, status.title ?? "Storyline");
    if (status.error) {
      fill(work, status.error);
      bar.remove();
      return false;
    }
    if (status.work) fill(work, workLabel(status.work));
    if (status.work?.total) bar.value = status.work.done / status.work.total;
    else bar.removeAttribute("value");
  }
  opening.remove();
  return true;
}

function tab([name, view]) {
  const onclick = (event) => {
    if (!isPlainClick(event)) return;
    event.preventDefault();
    go({ view: name });
  };
  const current = view === currentView() && "page";
  return h("a", {
    href: href({ view: name }),
    "aria-current": current || null,
    "data-key": view.label,
    onclick,
  }, view.label);
}

function build() {
  const page = document.getElementById("page");
  const [top, tabs] = [header(currentView), h("nav.tabs", { "aria-label": "Views" })];
  const main = h("main", { id: "view", tabindex: -1 });
  const skip = h("a.skip", { href: "#view" }, "Skip to the view");
  fill(page, skip, top.element, h("div.deck", null, overview.element, tabs), main).hidden = false;
  page.after(reader.element);

  onChange(() => {
    const view = currentView();
    document.title = `${status.title} · ${view.label} · Storyline`;
    if (main.firstChild !== view.element) {
      fill(main, view.element);
      scrollTo(0, 0);
    }
    fill(tabs, Object.entries(VIEWS).map(tab));
    tabs.scrollLeft = tabs.querySelector("[aria-current]").offsetLeft - tabs.clientWidth / 2;
    const drawn = view.update();
    top.update();
    overview.update(drawn);
    reader.follow(view.trail());
    reader.update(page);
  });
  main.addEventListener("drawn", () => {
    reader.follow(currentView().trail());
    reader.markOpen();
  });
  reader.whenLayoutChanges(redraw);
  addEventListener("focus", noticeChanges);
  listenToKeys(Object.keys(VIEWS));
  acceptDrops();
  redraw();
}

if (await waitForStory()) build();
