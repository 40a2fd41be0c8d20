// Repairing an annotator's labels, and undoing that. Each first says exactly what it would change.

import { button, toast } from "../../shared/actions.js";
import { askTo, openDialog } from "../../shared/dialogs.js";
import { h } from "../../shared/dom.js";
import { count, counted, percent } from "../../shared/format.js";
import { callout } from "../../shared/parts.js";

async function askToRepair({ api, path, refresh }, { annotator, standing }) {
  const { onset, suspect } = await api.post(`${path}/repairs`, { annotator, dry_run: true });
  if (!suspect)
    return openDialog(
      "Nothing to repair",
      h("p", `None of the labels of ${annotator} would be marked suspect.`),
    );
  async function save() {
    const repair = await api.post(`${path}/repairs`, { annotator, onset });
    toast(`${counted(repair.suspect, "label")} of ${annotator} marked suspect.`);
    await refresh();
  }
  const when = onset ? `after their answer ${count(onset)}` : "from their first answer on";
  const redoing =
    standing === "held"
      ? "Those rows are asked again, of someone else."
      : `Those rows are asked again if a colleague is at work now. To keep them for someone who starts later, hold ${annotator} first.`;
  askTo(
    { title: `Repair the labels of ${annotator}?`, verb: "Repair", save },
    h(
      "p",
      "This marks ",
      h("b", counted(suspect, "label")),
      ` as suspect, which ${annotator} gave ${when}.`,
    ),
    h("p", `${redoing} Nothing is deleted, and you can undo it.`),
  );
}

async function askToUndo({ api, path, refresh }, { id, annotator }) {
  const route = `${path}/repairs/${id}/undo`;
  const { suspect, relabelled, releases } = await api.post(`${route}?dry_run=true`);
  async function save() {
    await api.post(route);
    toast(`The labels of ${annotator} are no longer suspect.`);
    await refresh();
  }
  const effects = [
    `${counted(suspect, "label")} of ${annotator} will no longer be suspect.`,
    relabelled > 0 &&
      `${counted(relabelled, "row has", "rows have")} another answer by now, which stays.`,
    suspect > relabelled &&
      `On ${counted(suspect - relabelled, "row")}, the label of ${annotator} will stand and count in full.`,
    releases && `${annotator} will be released, and get rows and suggestions as before.`,
  ];
  askTo(
    { title: `Undo the repair of ${annotator}?`, verb: "Undo the repair", danger: true, save },
    h(
      "ul",
      effects.filter(Boolean).map((effect) => h("li", effect)),
    ),
  );
}

export const repairButton = (state, report) =>
  button("Repair labels", () => askToRepair(state, report), {
    style: report.verdict === "flagged" ? ".small.primary" : ".small",
    name: `Repair labels of ${report.annotator}`,
  });

export function repairNote(state, repair) {
  const { annotator, suspect, relabelled, weight } = repair;
  const training = weight
    ? `Until then, each counts for ${percent(weight)} in training.`
    : "Until then, they are left out of training.";
  return callout(
    "info",
    h(
      "p",
      h("b", "Repair: "),
      `${counted(suspect, "label")} marked suspect, ${count(relabelled)} answered again. `,
      relabelled < suspect && training,
    ),
    button("Undo repair", () => askToUndo(state, repair), {
      style: ".small",
      name: `Undo repair of ${annotator}`,
    }),
  );
}
