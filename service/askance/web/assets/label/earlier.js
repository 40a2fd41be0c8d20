// An annotator's earlier answers, and changing one.

import { button, toast } from "../shared/actions.js";
import { askTo, openDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { field, select, tracked } from "../shared/forms.js";
import { empty, prose, unseen } from "../shared/parts.js";
import { cellView } from "../shared/picture.js";
import { rowView } from "../shared/row.js";
import { searchable } from "../shared/searchable.js";

export async function openEarlier({ api, path, guide, annotator, onRevised }) {
  const queries = await api.all(`${path}/queries`, { annotator });
  const answered = queries.filter(({ state }) => state === "answered").reverse();
  if (!answered.length)
    return openDialog(
      "Your answers",
      empty("Nothing yet", "The rows that you answer will be listed here."),
    );
  const images = guide.columns.filter(({ type }) => type === "image").slice(0, 1);
  const list = searchable({
    name: "Your answers",
    placeholder: "Search by row, label or note",
    headers: ["Row", ...images.map(({ name }) => name), "Label", "Note", unseen("Change")],
    items: () => answered,
    words: ({ row_name, label, note }) => [row_name, label, note],
    line: (query) => [
      query.row_name,
      ...images.map((column) => cellView(column, query, prose)),
      query.label,
      prose(query.note),
      button("Change", () => revise(query), {
        style: ".small",
        name: `Change row ${query.row_name}`,
      }),
    ],
  });

  function revise(query) {
    const label = select(
      [...new Set([...guide.classes, query.label])].map((name) => [name, name]),
      query.label,
    );
    const note = tracked(h("textarea", { rows: 2 }, query.note));
    async function save() {
      const revision = {
        label: label.value,
        ...(note.edited() && { note: note.control.value.trim() }),
      };
      await api.post(`/queries/${query.id}/revise`, revision);
      Object.assign(query, revision);
      onRevised(query.id, revision.label);
      list.draw();
      toast(`Row ${query.row_name} is now “${revision.label}”.`);
    }
    askTo(
      { title: `Row ${query.row_name}`, verb: "Save", save },
      rowView(query.values, guide),
      field("Label", label),
      field("Note", note.control),
    );
  }

  return openDialog("Your answers", list.element);
}
