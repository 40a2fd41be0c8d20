// The overview's first line, for a session with no goal: where it stands, and what is left.

import { h } from "../../shared/dom.js";
import { count, counted, percent } from "../../shared/format.js";
import { link } from "../../shared/parts.js";
import { goalButton, mayHaveGoal } from "./goal-editor.js";

const REVIEW_ADVICE = {
  go_on: "Keep checking.",
  stop: "You can stop.",
  unsure: "It is not yet clear what is left.",
};
const TRAINING_ADVICE = {
  go_on: "More labels are still helping it.",
  stop: "More labels have almost stopped helping it.",
};

/** What holds the work up, if anything does. */
export function holdUp({ session, progress }) {
  if (session.paused) return "The session is paused.";
  return progress.budget !== null && progress.answers >= progress.budget && "The budget is spent.";
}

function ofReview(state, { labels, read, changed, advice }) {
  const done = read === labels;
  const left =
    done && state.progress.remaining
      ? `${counted(state.progress.remaining, "row has", "rows have")} no label yet.`
      : null;
  return [
    `${done ? "All" : `${count(read)} of`} ${counted(labels, "label")} checked, and ${count(changed)} changed.`,
    left ?? (done ? null : holdUp(state) || REVIEW_ADVICE[advice]),
  ];
}

function ofLabelling(state) {
  const { rows, labelled, owed, budget, answers, finished } = state.progress;
  const done =
    labelled === rows
      ? `All ${counted(rows, "row has", "rows have")} a label.`
      : `${count(labelled)} of ${counted(rows, "row has", "rows have")} a label.`;
  if (!owed) return [done, labelled === rows && "Nothing is left to answer."];
  if (holdUp(state)) return [done, holdUp(state)];
  if (finished) return [done, "The others were skipped."];
  const affordable = (budget ?? Infinity) - answers;
  return [
    done,
    affordable < owed
      ? `The budget allows ${counted(affordable, "more answer")}.`
      : `${counted(owed, "more answer")} would finish the table.`,
  ];
}

function ofModel({ progress }, curve) {
  const last = curve?.points?.at(-1);
  if (!last) return null;
  const against = curve.basis === "blind_agreement" ? "unaided answers" : "the file's labels";
  const seen = curve.counts_training_rows ? ", counting those that it trained on" : "";
  const advice = (!progress.finished && TRAINING_ADVICE[curve.advice]) || "";
  return `The model agrees with ${against} on ${percent(last.accuracy)} of rows${seen}. ${advice} `;
}

/** `findings` are a review's, and `curve` is the model's, where the session has them. */
export function standingLine(state, { findings, curve }) {
  const { path, dataset, progress } = state;
  const [done, left] = findings ? ofReview(state, findings) : ofLabelling(state);
  const isPractice = !findings && dataset.labelled === dataset.rows && progress.remaining > 0;
  const isOver = progress.finished || findings?.advice === "stop";
  const details = [
    isPractice && "This is practice: the file's other labels are hidden. ",
    !findings && ofModel(state, curve),
    progress.conflicts > 0 &&
      `${counted(progress.conflicts, "conflict is", "conflicts are")} open.`,
  ].filter(Boolean);
  return h(
    "section.card.standing",
    { "aria-label": "Where you stand" },
    h(
      "header",
      h("div", h("h2", done, " ", left), details.length > 0 && h("p.muted", details)),
      h(
        "div.actions",
        mayHaveGoal(state) && progress.remaining > 0 && goalButton(state, "Set a goal"),
        isOver && link(`#${path}/export`, "Get the results"),
      ),
    ),
  );
}
