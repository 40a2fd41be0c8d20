// Typing a list of classes.

import { fill, h } from "../shared/dom.js";
import { counted } from "../shared/format.js";
import { field } from "../shared/forms.js";

/** One class a line. A single line is split at its commas, as that is how people write a short list. */
export function classList(classes, hint) {
  const area = h(
    "textarea",
    {
      rows: Math.min(Math.max(classes.length + 1, 4), 8),
      required: true,
      spellcheck: "false",
      oninput: tally,
    },
    classes.join("\n"),
  );
  const total = h("span");

  function read() {
    const split = (text, mark) =>
      text
        .split(mark)
        .map((name) => name.trim())
        .filter(Boolean);
    const lines = split(area.value, "\n");
    return lines.length === 1 && !classes.includes(lines[0]) ? split(lines[0], /[,;]/) : lines;
  }

  function tally() {
    fill(total, read().length > 0 && ` ${counted(read().length, "class", "classes")} so far.`);
  }

  tally();
  return { element: field("Classes", area, [hint, total]), read };
}

/** The demo that a dataset is, if any. */
export const demoOf = async (api, { name }) =>
  (await api.all("/demos")).find((demo) => name.startsWith(demo.name));

/** A demo's classes from least to most severe, if the dataset is one that has such an order. */
export async function knownSeverity(api, dataset) {
  const [{ severity } = {}, { classes }] = [await demoOf(api, dataset), dataset];
  return severity?.length === classes.length && severity.every((known) => classes.includes(known))
    ? severity
    : null;
}

/** The classes of a dataset's labels or, if it has none, of its suggestions. */
export const startingClasses = ({ classes, columns }) =>
  classes.length ? classes : (columns.find((column) => column.classes)?.classes ?? []);
