// The notes that annotators left with their answers and skips.

import { h } from "../../shared/dom.js";
import { card, empty, prose } from "../../shared/parts.js";
import { searchable } from "../../shared/searchable.js";

export async function notesTab({ api, path }) {
  const notes = (await api.all(`${path}/notes`)).reverse();
  if (!notes.length)
    return h("section.card", empty("No notes", "An annotator can add one to any answer or skip."));
  const list = searchable({
    name: "Notes",
    placeholder: "Search the notes",
    headers: ["Row", "Annotator", "Answer", "Note"],
    items: () => notes,
    words: ({ row_id, annotator, label, note }) => [row_id, annotator, label ?? "Skipped", note],
    line: ({ row_id, annotator, label, note }) => [
      row_id,
      annotator,
      label ?? h("i.muted", "Skipped"),
      prose(note),
    ],
  });
  return card("Notes", list.element);
}
