// Searching a session's rows, and sending chosen ones to an annotator.

import { button, toast } from "../../shared/actions.js";
import { askTo } from "../../shared/dialogs.js";
import { fill, h, refill } from "../../shared/dom.js";
import { cell, count, counted } from "../../shared/format.js";
import { checkbox, field, form, input, nameInput, select, submit } from "../../shared/forms.js";
import { badge, card, empty, prose, table } from "../../shared/parts.js";
import { cellView } from "../../shared/picture.js";
import { ownerName } from "../../shared/storage.js";

const PAGE = 50;
const CELL_CHARACTERS = 300;
const SMALL = { style: ".small" };

function excerpt(value) {
  const text = cell(value);
  return prose(text.length > CELL_CHARACTERS ? `${text.slice(0, CELL_CHARACTERS)}…` : text);
}

const SOURCES = { model: ["The model's guess", "warn"], settled: ["Settled"] };

const labelOf = ({ label, source, disputed, file_label }) => [
  label ?? h("i.muted", "None"),
  SOURCES[source] && [" ", badge(...SOURCES[source])],
  disputed && [" ", badge("Disputed", "warn")],
  file_label !== null && file_label !== label && h("div.muted", `In the file: ${file_label}`),
];

const peopleOf = ({ answered_by, queued_for }) => [
  answered_by.join(", "),
  queued_for.length > 0 && h("div.muted", `Waiting for ${queued_for.join(", ")}`),
];

/** Only a known name is offered, since rows that are sent to a misspelt one reach nobody. */
async function askForAnnotator({ api, path, session }, rowIds, then) {
  const [annotators, keys] = await Promise.all([
    api.all(`${path}/annotators`),
    api.all("/keys", { session_id: session.id }),
  ]);
  const invited = keys.filter(({ role }) => role === "annotator");
  const known = [...annotators, ...invited].map(({ annotator }) => annotator);
  const names = [...new Set([...known, ownerName.get()].filter(Boolean))];
  const who = names.length ? select(names.map((name) => [name, name])) : nameInput();
  async function save() {
    const annotator = names.length ? who.value : who.value.trim();
    await api.post(`${path}/next`, { annotator, row_ids: rowIds });
    toast(`${annotator} is asked ${counted(rowIds.length, "chosen row")} next.`);
    await then(annotator);
  }
  askTo(
    { title: `Send ${counted(rowIds.length, "row")}`, verb: "Send", save },
    field("Annotator", who, "They get these rows next, and are not told that you chose them."),
  );
}

export async function rowsTab(state) {
  const { api, path, refresh } = state;
  const { columns } = await api.get(`/datasets/${state.session.dataset_id}`);
  const shown = columns.filter(({ use, type }) => use !== "ignore" && type !== "embedding");
  const box = input({ type: "search", maxlength: 500, placeholder: "Any text, id or label" });
  const [list, queues, tally] = [h("div.stack"), h("div.stack"), h("p", { role: "status" })];
  let [rows, cursor, searched, chosen] = [[], null, "", new Set()];

  async function load(search, from) {
    const page = await api.get(`${path}/rows`, { search, cursor: from, limit: PAGE });
    [rows, cursor, searched] = [[...(from ? rows : []), ...page.items], page.next_cursor, search];
    draw();
  }

  function choose(rowIds) {
    chosen = new Set(rowIds);
    draw();
  }

  function showChosen() {
    fill(tally, `${counted(chosen.size, "row")} chosen`);
    send.disabled = none.disabled = !chosen.size;
  }

  function line(row) {
    const tick = checkbox(chosen.has(row.row_id));
    tick.addEventListener("change", () => {
      chosen[tick.checked ? "add" : "delete"](row.row_id);
      showChosen();
    });
    const cells = shown.map((column) => cellView(column, row, excerpt));
    return [h("div.tick", h("label", tick, row.row_id)), labelOf(row), peopleOf(row), ...cells];
  }

  function draw() {
    const headers = ["Row", "Label", "Answered by", ...shown.map(({ name }) => name)];
    const found = cursor ? `The first ${count(rows.length)} rows` : counted(rows.length, "row");
    const chooseAll = () => choose([...chosen, ...rows.map(({ row_id }) => row_id)]);
    refill(
      list,
      rows.length
        ? [
            h("div.tally", h("p.muted", found), button("Choose these", chooseAll, SMALL)),
            table("Rows", headers, rows.map(line)),
          ]
        : empty("No such rows", "No id, label or shown cell has that text."),
      cursor && button("Show more", () => load(searched, cursor)),
    );
    showChosen();
  }

  async function sent(annotator) {
    for (const row of rows)
      if (chosen.has(row.row_id)) row.queued_for = [...new Set([...row.queued_for, annotator])];
    choose([]);
    await refresh();
  }

  async function takeBack(annotator) {
    await api.remove(`${path}/queue`, { annotator });
    await Promise.all([load(searched), refresh()]);
  }

  function follow({ progress }) {
    const waiting = ([name, left]) =>
      h(
        "div.tally",
        h("p.clip", `${counted(left, "row")} waiting for ${name}`),
        button("Take back", () => takeBack(name), { ...SMALL, name: `Take back from ${name}` }),
      );
    refill(queues, Object.entries(progress.queued).map(waiting));
    queueCard.hidden = !queues.hasChildNodes();
  }

  const send = button("Send to an annotator", () => askForAnnotator(state, [...chosen], sent), {
    style: ".small.primary",
  });
  const none = button("Choose none", () => choose([]), SMALL);
  const queueCard = card("Sent rows", queues);
  const search = form(
    () => load(box.value),
    h("div.inline", field("Search the rows", box), submit("Search")),
  );
  follow(state);
  await load("");
  const content = [
    queueCard,
    h("section.card", h("div.stack", search, list)),
    h("div.tally.pinned", tally, h("div.actions", none, send)),
  ];
  return { content, follow };
}
