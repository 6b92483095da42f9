// Pinning, hiding, re-dating and annotating a sentence, and renaming a topic.

import { button, dialog, iconButton } from "./parts/controls.js";
import { fill, h } from "./parts/dom.js";
import { quoteKey } from "./parts/quote.js";
import { momentLabel } from "./parts/words.js";
import { change } from "./story.js";

export function addressOf({ document, field, start, end, revision }) {
  return { document, field, start, end, revision };
}

export function edit(quote, changes, message, options) {
  return change("edits", { ...addressOf(quote), ...changes }, { told: () => message, ...options });
}

/** A dialog with one field. `save` gets its value, or nothing from the `clear` button. */
function ask({ title, about, label, field, value, clear, save }) {
  const problem = h("p.problem", { role: "alert" });
  const submit = (given) =>
    save(given).then(() => element.close(), (error) => fill(problem, error.message));
  const onsubmit = (event) => {
    event.preventDefault();
    submit(field.value);
  };
  field.value = value ?? "";
  const element = dialog(
    title,
    about && h("p.said", { dir: "auto" }, about),
    h(
      "form",
      { onsubmit },
      h("label", null, label, field),
      problem,
      h(
        "div.bar",
        null,
        h("button.primary", null, "Save"),
        clear && button(clear, () => submit("")),
      ),
    ),
  );
  field.focus();
}

function annotate(quote) {
  ask({
    title: "Note",
    about: quote.text,
    label: "Your note",
    field: h("textarea", { rows: 4, maxlength: 10_000, dir: "auto" }),
    value: quote.note,
    clear: quote.note && "Remove the note",
    save: (note) => edit(quote, { note }, note ? "Note saved." : "Note removed.", { throws: true }),
  });
}

function redate(quote, listed) {
  const hasHour = listed?.length > 10;
  ask({
    title: "Change the date",
    about: quote.text,
    label: "When it happened",
    field: h("input", { type: hasHour ? "datetime-local" : "date", required: true }),
    value: listed ? listed.slice(0, 16) : quote.published?.slice(0, 10),
    clear: "Use its own date",
    save: (date) => {
      const message = date ? `Moved to ${momentLabel(date)}.` : "It has its own date again.";
      return edit(quote, { date, listed }, message, { throws: true });
    },
  });
}

export function rename(topic) {
  ask({
    title: "Rename the topic",
    label: "Name",
    field: h("input", { maxlength: 200, dir: "auto", required: true }),
    value: topic.label,
    clear: "Use its own label",
    save: (name) =>
      change("topics/name", { topic: topic.id, name }, { told: () => "Renamed.", throws: true }),
  });
}

/** `listed` is the sentence's date on the timeline, if it is on one. */
export function editActions(quote, listed) {
  const action = (name, label, press) =>
    button(label, press, { kind: "link", "data-key": `${name} ${quoteKey(quote)}` });
  const pinned = Boolean(quote.pinned);
  const pin = () =>
    edit(quote, { pinned: !pinned, listed }, pinned ? "Unpinned." : "Pinned to the timeline.");
  const undo = () => edit(quote, { hidden: false, pinned }, "Shown again.");
  const actions = h(
    "span.actions",
    null,
    iconButton("more", "Edit", () => actions.classList.add("open")),
    action("pin", pinned ? "Unpin" : "Pin", pin),
    action("note", "Note", () => annotate(quote)),
    action("date", "Date", () => redate(quote, listed)),
    action("hide", "Hide", () => edit(quote, { hidden: true }, "Hidden.", { undo })),
  );
  return actions;
}
