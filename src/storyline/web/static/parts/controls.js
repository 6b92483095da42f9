// Buttons, switches, menus and dialogs.

import { fill, h, svg } from "./dom.js";

const ICONS = {
  add: "M8 3v10M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  down: "M3.5 6L8 10.5 12.5 6",
  download: "M8 2v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
  left: "M10 3.5L5.5 8l4.5 4.5",
  less: "M3 8h10",
  more: "M3 8h.5M7.75 8h.5M12.5 8h.5",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  play: "M5 3v10l8-5z",
  refresh: "M13 8a5 5 0 1 1-1.6-3.7M12 1.5v3.2H8.8",
  right: "M6 3.5L10.5 8 6 12.5",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM10.5 10.5L14 14",
  theme: "M8 2.5a5.5 5.5 0 1 0 5.5 6.5A4.5 4.5 0 0 1 8 2.5z",
  up: "M3.5 10L8 5.5l4.5 4.5",
};

export function icon(name) {
  const box = { class: "icon", viewBox: "0 0 16 16", "aria-hidden": true };
  return svg("svg", box, svg("path", { d: ICONS[name] }));
}

/** `kind` is "outline", "primary", "plain" or "link". */
export function button(label, onclick, { kind = "outline", symbol, ...rest } = {}) {
  const properties = { type: "button", "data-key": label, onclick, ...rest };
  return h(`button.${kind}`, properties, symbol && icon(symbol), h("span", null, label));
}

export function iconButton(symbol, label, onclick, properties) {
  const named = { type: "button", "aria-label": label, title: label, "data-key": label };
  return h("button.plain.square", { ...named, onclick, ...properties }, icon(symbol));
}

/** One of a few choices, given as `{ value: label }`. */
export function segmented(name, choices, current, choose) {
  const option = ([value, label]) =>
    button(label, () => choose(value), { kind: "plain", "aria-pressed": value === current });
  return h(
    "div.segmented",
    { role: "group", "aria-label": name },
    Object.entries(choices).map(option),
  );
}

export function chip(label, name, remove) {
  return h("span.chip", null, h("span", null, label), iconButton("close", name, remove));
}

/** A button that opens a small panel, whose `content` is made each time. */
export function menu(label, content, options) {
  const panel = h("div.menu", {
    popover: true,
    onbeforetoggle: (event) => event.newState === "open" && place(fill(panel, content())),
    onclick: (event) => event.target.closest("a") && panel.hidePopover(),
  });
  const opener = button(label, null, { kind: "plain", ...options });
  opener.popoverTargetElement = panel;

  function place() {
    const box = opener.getBoundingClientRect();
    const width = document.documentElement.clientWidth;
    panel.style.top = `${box.bottom + 6}px`;
    panel.style.left = `${Math.max(8, Math.min(box.left, width - 268))}px`;
  }
  return [opener, panel];
}

export function dialog(title, ...content) {
  const close = iconButton("close", "Close", () => element.close());
  const element = h(
    "dialog",
    {
      "aria-label": title,
      onclose: () => element.remove(),
      onmousedown: (event) => event.target === element && element.close(),
    },
    h("div", null, h("div.bar", null, h("h2", null, title), close), content),
  );
  document.body.append(element);
  element.showModal();
  return element;
}

export function empty(title, ...advice) {
  return h("div.empty", null, h("p.lead", null, title), advice);
}
