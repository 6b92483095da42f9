// Making elements. Strings become text nodes, so a document's markup is never parsed.

function build(element, properties, children) {
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") {
      for (const pair of Object.entries(value)) element.style.setProperty(...pair);
    } else if (name.startsWith("aria-") && typeof value === "boolean") {
      element.setAttribute(name, value);
    } else if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

const isPresent = (value) => value !== null && value !== undefined && value !== false;

/** `h("p.quiet", { dir: "auto" }, "text", child)`. Children may be nested lists, or absent. */
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = build(document.createElement(tag), properties, children);
  element.classList.add(...classes);
  return element;
}

export function svg(tag, properties, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), properties, children);
}

/** Replaces an element's children. Focus returns to the one with the same `data-key`. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...children.flat(Infinity).filter(isPresent));
  if (focused) {
    element.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  }
  return element;
}

/** The user's text, which may run right to left, inside ours. */
export const own = (text) => h("bdi", null, text);

export const isPlainClick = (event) => !(event.metaKey || event.ctrlKey || event.shiftKey);
