// The topic tree, as an outline that chooses the topic.

import { sparkline } from "./parts/bars.js";
import { iconButton } from "./parts/controls.js";
import { h, own } from "./parts/dom.js";
import { counted, number } from "./parts/words.js";
import { go, state } from "./state.js";

const SHOWN_UNFOLDED = 20;
const unfolded = new Map();

const size = (topic) => topic.children.reduce((sum, child) => sum + size(child), 1);

export function findTopic(topic, id) {
  if (topic.id === Number(id)) return topic;
  return topic.children.map((child) => findTopic(child, id)).find(Boolean);
}

export function topicRow(topic) {
  const isChosen = topic.id === Number(state.topic);
  const sources = Object.entries(topic.sources).slice(0, 5).map(([name, count]) =>
    `${name} ${number(count)}`
  );
  return h(
    "button.row",
    {
      type: "button",
      "aria-pressed": isChosen,
      "data-key": `topic ${topic.id}`,
      title: `${counted(topic.documents, "document")}: ${sources.join(", ")}`,
      onclick: () => go({ topic: isChosen ? "" : topic.id || "" }),
    },
    h("span.name", null, own(topic.label)),
    topic.active && topic.id > 0 && h("span.live", { role: "img", "aria-label": "Active" }),
    h("span.count", null, number(topic.documents)),
    sparkline(topic.activity),
  );
}

function branch(topic, isSmall) {
  if (findTopic(topic, state.topic)) unfolded.set(topic.id, true);
  const isOpen = unfolded.get(topic.id) ?? isSmall;
  const below = topic.children.length > 0 &&
    h("ul", { hidden: !isOpen }, topic.children.map((child) => branch(child, isSmall)));
  const fold = ({ currentTarget }) => {
    unfolded.set(topic.id, below.hidden);
    currentTarget.setAttribute("aria-expanded", below.hidden);
    below.hidden = !below.hidden;
  };
  const toggle = below &&
    iconButton("right", `Topics under ${topic.label}`, fold, { "aria-expanded": isOpen });
  return h("li", null, h("div.twig", null, toggle, topicRow(topic)), below);
}

export function topicTree(root) {
  const whole = h("li", null, h("div.twig", null, topicRow(root)));
  return h(
    "ul.tree",
    { "aria-label": "Topics" },
    whole,
    root.children.map((child) => branch(child, size(root) <= SHOWN_UNFOLDED)),
  );
}
