// Bringing in documents: files that are dropped or chosen, and the followed sources.

import { button, dialog } from "./parts/controls.js";
import { h } from "./parts/dom.js";
import { toast } from "./parts/toast.js";
import { counted, number } from "./parts/words.js";
import { change } from "./story.js";

const MAX_MEGABYTES = 256;
const MAX_FILES = 1000;

function showLines(title, lines) {
  dialog(title, h("ul.lines", null, lines.map((line) => h("li", null, line))));
}

export const showReading = ({ notes, problems }) =>
  showLines("What was read", [...problems, ...notes]);

function outcome({ added, rewritten }) {
  if (!added && !rewritten) return "Nothing new was found.";
  return `Added ${counted(added, "document")}${
    rewritten ? `, and ${number(rewritten)} rewritten` : ""
  }.`;
}

function upload(files) {
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  if (bytes > MAX_MEGABYTES * 2 ** 20 || files.length > MAX_FILES) {
    const limit = `${MAX_MEGABYTES} MB or ${number(MAX_FILES)} files`;
    return toast(`That is more than ${limit}. Add them with “storyline add”.`, { stays: true });
  }
  const form = new FormData();
  for (const file of files) form.append("files", file);
  const told = (added) => [
    outcome(added),
    added.skipped > 0 && ` Skipped ${number(added.skipped)}.`,
    added.notes.length + added.problems.length > 0 &&
    [" ", button("Details", () => showReading(added), { kind: "link" })],
  ];
  if (files.length) {
    change("documents", form, { told, working: `Reading ${counted(files.length, "file")}…` });
  }
}

export function chooseFiles() {
  const input = h("input", {
    type: "file",
    multiple: true,
    onchange: () => upload([...input.files]),
  });
  input.click();
}

export function refresh() {
  const told = (refreshed) => {
    const failures = refreshed.sources.filter(({ error }) => error).map(({ source, error }) =>
      `${source}: ${error}`
    );
    const details = () => showLines("Sources that failed", failures);
    return [
      outcome(refreshed),
      failures.length > 0 &&
      [" ", button(`${counted(failures.length, "source")} failed`, details, { kind: "link" })],
    ];
  };
  change("refresh", {}, { told, working: "Fetching what is new…" });
}

export function acceptDrops() {
  const veil = h("div.drop", { hidden: true }, h("p", null, "Drop files to add them to the story"));
  const whenFiles = (handle) => (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    handle(event.dataTransfer);
  };
  document.body.append(veil);
  addEventListener("dragover", whenFiles(() => veil.hidden = false));
  veil.addEventListener("dragleave", () => veil.hidden = true);
  addEventListener(
    "drop",
    whenFiles(({ files, items }) => {
      veil.hidden = true;
      const hasFolder = [...items].some((item) => item.webkitGetAsEntry()?.isDirectory);
      if (hasFolder) toast("Drop the folder’s files, or a zip archive of it.", { stays: true });
      else upload([...files]);
    }),
  );
}
