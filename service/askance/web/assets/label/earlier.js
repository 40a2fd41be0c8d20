// An annotator's earlier answers, and changing one.

import { button, toast } from "../shared/actions.js";
import { askTo, openDialog } from "../shared/dialogs.js";
import { h, refill } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { field, input, select } from "../shared/forms.js";
import { empty, table, unseen } from "../shared/parts.js";
import { rowView } from "../shared/row.js";

const SHOWN = 100;

export async function openEarlier({ api, path, guide, annotator, onRevised }) {
  const queries = await api.all(`${path}/queries`, { annotator });
  const answered = queries.filter(({ state }) => state === "answered").reverse();
  if (!answered.length)
    return openDialog(
      "Your answers",
      empty("Nothing yet", "The rows that you answer will be listed here."),
    );
  const search = input({
    type: "search",
    "aria-label": "Search your answers",
    placeholder: "Search by row, label or note",
    oninput: draw,
  });
  const list = h("div.stack");

  function draw() {
    const wanted = search.value.trim().toLowerCase();
    const found = answered.filter(({ row_id, label, note }) =>
      [row_id, label, note].join("\n").toLowerCase().includes(wanted),
    );
    const line = (query) => [
      query.row_id,
      query.label,
      query.note,
      button("Change", () => revise(query), {
        style: ".small",
        name: `Change row ${query.row_id}`,
      }),
    ];
    refill(
      list,
      table(
        "Your answers",
        ["Row", "Label", "Note", unseen("Change")],
        found.slice(0, SHOWN).map(line),
        3,
      ),
      found.length > SHOWN &&
        h("p.muted", `These are the latest ${SHOWN} of ${count(found.length)}.`),
    );
  }

  function revise(query) {
    const label = select(
      guide.classes.map((name) => [name, name]),
      query.label,
    );
    const note = input({ value: query.note });
    async function save() {
      const revision = { label: label.value, note: note.value.trim() || null };
      await api.post(`/queries/${query.id}/revise`, revision);
      Object.assign(query, revision);
      onRevised(query.id, revision.label);
      draw();
      toast(`Row ${query.row_id} is now “${revision.label}”.`);
    }
    askTo(
      { title: `Row ${query.row_id}`, verb: "Save", save },
      rowView(query.values, guide),
      field("Label", label),
      field("Note", note),
    );
  }

  draw();
  openDialog("Your answers", search, list);
}
