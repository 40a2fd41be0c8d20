// How well annotators agree, and settling the rows where they do not.

import { button, toast } from "../../shared/actions.js";
import { askTo } from "../../shared/dialogs.js";
import { h } from "../../shared/dom.js";
import { count, NONE, percent } from "../../shared/format.js";
import { field, select } from "../../shared/forms.js";
import { badge, card, empty, stat, table } from "../../shared/parts.js";
import { rowView } from "../../shared/row.js";

const SHOWN = 10;

const coefficient = (value) => value?.toFixed(2) ?? NONE;

function agreementCard({ rows, agreement, alpha, pairs }) {
  const line = (pair) => [
    pair.annotators.join(" and "),
    count(pair.rows),
    percent(pair.agreement),
    coefficient(pair.kappa),
  ];
  return card(
    "Agreement",
    h(
      "dl.stats",
      stat("Rows with several answers", count(rows)),
      stat("Agreement", percent(agreement)),
      stat("Krippendorff's alpha", coefficient(alpha), "1 is full agreement, 0 is chance"),
    ),
    pairs.length > 0 &&
      table(
        "Agreement by pair",
        ["Pair", "Rows", "Agreement", "Cohen's kappa"],
        pairs.map(line),
        1,
      ),
  );
}

function conflictCard({ api, path, session, refresh }, guide, { row_id, values, label, answers }) {
  async function settle(chosen) {
    await api.post(`${path}/settle`, { row_id, label: chosen });
    toast(`Row ${row_id} is settled as “${chosen}”.`);
    await refresh();
  }
  function other() {
    const chosen = select(
      session.classes.map((name) => [name, name]),
      label,
    );
    askTo(
      { title: `Settle row ${row_id}`, verb: "Settle", save: () => settle(chosen.value) },
      field("Label", chosen),
    );
  }
  const given = [...new Set(answers.map((answer) => answer.label))];
  const line = (answer) => [
    answer.annotator,
    [answer.label, " ", answer.suspect && badge("Suspect", "warn")],
    answer.note,
  ];
  const choice = (name) =>
    button(name, () => settle(name), { name: `Settle row ${row_id} as ${name}` });
  const decision = h(
    "div.stack",
    table(`Answers for row ${row_id}`, ["Annotator", "Answer", "Note"], answers.map(line)),
    h("p.muted", `“${label}” stands until you settle it as:`),
    h(
      "div.actions",
      given.map(choice),
      session.classes.length > given.length &&
        button("Another class…", other, { name: `Settle row ${row_id} as another class` }),
    ),
  );
  return card(`Row ${row_id}`, h("div.pair", rowView(values, guide), decision));
}

export async function conflictsTab(state) {
  const { api, path, session, progress } = state;
  const [agreement, { items }] = await Promise.all([
    api.get(`${path}/agreement`),
    api.get(`${path}/conflicts`, { limit: SHOWN }),
  ]);
  const guide = items.length > 0 && (await api.get(`${path}/guide`));
  const why =
    session.overlap > 1
      ? "Rows on which annotators differ will be listed here."
      : "Each row of this session goes to one annotator, so answers seldom meet.";
  return [
    agreement.rows > 0 && agreementCard(agreement),
    items.length
      ? items.map((conflict) => conflictCard(state, guide, conflict))
      : h("section.card", empty("No conflicts", why)),
    progress.conflicts > items.length &&
      h("p.muted", `${count(progress.conflicts - items.length)} more follow as you settle these.`),
  ];
}
