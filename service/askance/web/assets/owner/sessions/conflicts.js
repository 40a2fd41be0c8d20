// Settling the rows whose labels are disputed. The list changes only when its reader asks, so
// that a click never lands on a row that has just moved there.

import { button } from "../../shared/actions.js";
import { askTo } from "../../shared/dialogs.js";
import { fill, h } from "../../shared/dom.js";
import { counted } from "../../shared/format.js";
import { field, select } from "../../shared/forms.js";
import { badge, card, empty, prose, table, unseen } from "../../shared/parts.js";
import { rowView } from "../../shared/row.js";
import { searchable } from "../../shared/searchable.js";
import { agreementCard } from "./agreement.js";
import { inviteButton } from "./invitations.js";

const SHOWN = 10;

/** The file's label, if answers were weighed against it, and then the answers. */
const votesOf = ({ file_label, answers }) => [
  ...(file_label === null ? [] : [{ annotator: "The file", label: file_label, isFile: true }]),
  ...answers,
];

function answersTable(conflict) {
  const line = (answer) => [
    answer.isFile ? h("i", answer.annotator) : answer.annotator,
    [answer.label, " ", answer.suspect && badge("Suspect", "warn")],
    prose(answer.note),
  ];
  const lines = votesOf(conflict).map(line);
  return table(`Answers for row ${conflict.row_id}`, ["From", "Label", "Note"], lines);
}

function askForLabel(guide, conflict, settle) {
  const chosen = select(
    guide.classes.map((name) => [name, name]),
    conflict.label,
  );
  askTo(
    {
      title: `Settle row ${conflict.row_id}`,
      verb: "Settle",
      save: () => settle(conflict, chosen.value),
    },
    rowView(conflict.values, guide),
    answersTable(conflict),
    field("Label", chosen),
  );
}

/** The card, and a function that shows a settlement on it without moving anything. */
function conflictCard(guide, conflict, settle) {
  const { row_id, values, label } = conflict;
  const given = [...new Set(votesOf(conflict).map((vote) => vote.label))];
  const choices = given.map((name) =>
    button(name, () => settle(conflict, name), { name: `Settle row ${row_id} as ${name}` }),
  );
  const standing = h("p.muted.clip", `“${label}” stands until you settle it as:`);
  const decision = h(
    "div.stack",
    answersTable(conflict),
    standing,
    h(
      "div.actions",
      choices,
      guide.classes.length > given.length &&
        button("Another class…", () => askForLabel(guide, conflict, settle), {
          name: `Settle row ${row_id} as another class`,
        }),
    ),
  );
  function showSettled(chosen) {
    fill(standing, h("b", `Settled as “${chosen}”.`), " You can change it:");
    choices.forEach((choice, at) => (choice.ariaPressed = String(given[at] === chosen)));
  }
  return {
    element: card(`Row ${row_id}`, h("div.pair", rowView(values, guide), decision)),
    showSettled,
  };
}

function settledList(guide, settled, settle) {
  return searchable({
    name: "Settled rows",
    placeholder: "Search by row, label or annotator",
    headers: ["Row", "Settled as", "By", "Answers", unseen("Change")],
    items: () => [...settled.values()].reverse(),
    words: ({ row_id, label, settled_by, answers }) => [
      row_id,
      label,
      settled_by,
      ...answers.map((each) => each.annotator),
    ],
    line: (conflict) => [
      conflict.row_id,
      conflict.label,
      conflict.settled_by,
      prose(
        votesOf(conflict)
          .map(({ annotator, label }) => `${annotator}: ${label}`)
          .join("\n"),
      ),
      button("Change", () => askForLabel(guide, conflict, settle), {
        style: ".small",
        name: `Change row ${conflict.row_id}`,
      }),
    ],
  });
}

/** What the owner and a reviewer both see. It has a `showCount` unless it is empty. */
export async function conflictsView({ api, path, why, refresh, redraw }) {
  const [{ items }, earlier, guide] = await Promise.all([
    api.get(`${path}/conflicts`, { limit: SHOWN }),
    api.all(`${path}/conflicts`, { settled: true }),
    api.get(`${path}/guide`),
  ]);
  if (!items.length && !earlier.length)
    return { guide, content: h("section.card", empty("No conflicts", why)) };

  const settled = new Map(earlier.map((conflict) => [conflict.row_id, conflict]));
  const cards = new Map(items.map((each) => [each.row_id, conflictCard(guide, each, settle)]));
  const list = settledList(guide, settled, settle);
  const settledCard = card("Settled rows", list.element);
  const tally = h("p.clip", { role: "status" });
  const more = button("Update the list", () => redraw().then(() => scrollTo(0, 0)), {
    style: ".small",
  });

  async function settle(conflict, chosen) {
    const { row_id, label, annotator } = await api.post(`${path}/settle`, {
      row_id: conflict.row_id,
      label: chosen,
    });
    settled.set(row_id, Object.assign(conflict, { label, settled_by: annotator }));
    cards.get(row_id)?.showSettled(label);
    list.draw();
    await refresh();
  }

  function showCount(open, orMore = false) {
    const listed = [...cards.keys()].filter((row) => !settled.has(row)).length;
    const many = `${orMore ? "More than " : ""}${counted(open, "conflict")}`;
    const words = open ? `${many} to settle` : "No conflicts to settle";
    if (tally.textContent !== words) fill(tally, words);
    more.classList.toggle("primary", open !== listed);
    settledCard.hidden = !settled.size;
  }

  const content = [
    h(
      "div.stack",
      [...cards.values()].map(({ element }) => element),
      h("div.tally.pinned", tally, more),
    ),
    settledCard,
  ];
  return { guide, content, showCount };
}

export async function conflictsTab(state) {
  const why =
    state.session.overlap > 1 || state.session.guard
      ? "Rows on which answers differ, from each other or from the file, will be listed here."
      : "Each row of this session goes to one annotator, so answers seldom meet.";
  const [agreement, { content, showCount }] = await Promise.all([
    state.api.get(`${state.path}/agreement`),
    conflictsView({ ...state, why }),
  ]);
  const follow = showCount && (({ progress }) => showCount(progress.conflicts));
  follow?.(state);
  const invitation = h(
    "div.tally",
    h("p.muted", "A reviewer can settle these under their own name, and sees nothing else."),
    inviteButton(state, "reviewer"),
  );
  return { content: [agreement.rows > 0 && agreementCard(agreement), invitation, content], follow };
}
