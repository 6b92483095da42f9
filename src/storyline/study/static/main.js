// Shows the participant's current step. A page is `{ element, update(view) }`.

import { button, dialog, empty } from "/static/parts/controls.js";
import { fill, h, own } from "/static/parts/dom.js";
import { extractPage } from "./extract.js";
import { breakPage, plainPage, questionsPage } from "./forms.js";
import { rankingPage } from "./ranking.js";
import { ratingPage } from "./rating.js";
import { searchPage } from "./search.js";
import { connect, withdraw } from "./session.js";

const PAGES = {
  break: breakPage,
  extract: extractPage,
  questions: questionsPage,
  ranking: rankingPage,
  rating: ratingPage,
  search: searchPage,
};
const [header, main] = ["header", "main"].map((tag) => document.querySelector(tag));
let page;
let place;

function show(view, hasWithdrawn) {
  if (!view) return showNothing(hasWithdrawn);
  if (place !== `${view.step} ${view.kind}`) {
    place = `${view.step} ${view.kind}`;
    page = (PAGES[view.kind] ?? plainPage)(view);
    document.title = `${view.title} · ${view.study}`;
    document.querySelector("dialog")?.close();
    fill(
      header,
      h("strong", null, own(view.study)),
      h("progress", { value: view.step, max: view.steps, "aria-label": "Progress" }),
      h("span.quiet.end", null, `You are ${view.participant}`),
      button("Withdraw", askToWithdraw, { kind: "plain" }),
    );
    fill(main, page.element).querySelector("h1").focus();
    scrollTo(0, 0);
  }
  page.update?.(view);
}

function showNothing(hasWithdrawn) {
  if (place === "gone") return;
  place = "gone";
  document.querySelector("dialog")?.close();
  fill(header);
  fill(
    main,
    hasWithdrawn
      ? empty("You have withdrawn.", "All your data is erased. You can close this page.")
      : empty("This link is not in use.", "Open the private link that the researcher sent you."),
  );
}

function askToWithdraw() {
  const asking = dialog(
    "Withdraw from the study?",
    h(
      "p",
      null,
      "Everything that you did will be erased for good, and your link will stop working.",
    ),
    h(
      "div.bar",
      null,
      button("Stay", () => asking.close()),
      button("Withdraw and erase my data", withdraw),
    ),
  );
}

connect(show);
