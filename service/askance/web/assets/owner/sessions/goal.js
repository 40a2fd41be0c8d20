// The top of the overview for a session with a goal: its stage, what is left, and the bound.

import { button, toast } from "../../shared/actions.js";
import { h } from "../../shared/dom.js";
import {
  count,
  counted,
  exactPercent,
  interval,
  NONE,
  percent,
  roughly,
} from "../../shared/format.js";
import { callout, link, meter, stat } from "../../shared/parts.js";
import { goalButton, setGoal } from "./goal-editor.js";
import { goalText, roundedUp } from "./goal-words.js";
import { reportButton, tableButton } from "./results.js";
import { holdUp } from "./standing.js";

const STAGES = {
  learning: ["Learn", "People answer the rows that the model is unsure of."],
  auditing: ["Audit", "People read a random sample, with no suggestion."],
  met: ["Done", "The model labels all other rows."],
};

function headline(state, { state: stage, rows, answers_needed: needed }) {
  if (stage === "met")
    return `The goal is met: all ${counted(rows, "row has", "rows have")} a label.`;
  if (stage === "out_of_reach") return "The goal is out of reach as things stand.";
  const doing = stage === "auditing" ? "The audit is under way." : "The model is learning.";
  const opening = holdUp(state) || doing;
  if (needed === null) return `${opening} A few dozen answers will show what the goal takes.`;
  return `${opening} About ${roughly(needed)} more ${needed === 1 ? "answer" : "answers"} to reach the goal.`;
}

function stages(now) {
  const current = Object.keys(STAGES).indexOf(now);
  const step = ([name, about], place) =>
    h(
      place < current ? "li.passed" : "li",
      { "aria-current": place === current && "step" },
      h("b", name),
      h("small", about),
    );
  return h("ol.stages", { "aria-label": "Stages" }, Object.values(STAGES).map(step));
}

/** A bound shows from the audit's first rows on. It starts near 100%, which is no cause for alarm. */
function bounds({ state: stage, goal, error_bound, miss_bounds, confidence, audited }) {
  const isMet = stage === "met";
  const figure = (name, share, isKnown, meanwhile) =>
    isKnown
      ? stat(
          name,
          exactPercent(share),
          isMet ? `with ${exactPercent(confidence)} confidence` : meanwhile,
        )
      : stat(name, NONE, "The audit will show it");
  const found = ([name, missed]) =>
    figure(`“${name}” found, at least`, 1 - roundedUp(missed), missed < 1, "shown so far");
  const hasError = isMet || (error_bound !== null && audited > 0);
  return [
    goal.error &&
      figure(
        isMet ? "Wrong labels, at most" : "Bound on wrong labels",
        roundedUp(error_bound),
        hasError,
        `starts at 100%, and must fall to ${exactPercent(goal.error)}`,
      ),
    Object.entries(miss_bounds).map(found),
  ];
}

function figures(certificate) {
  const { state: stage, disagreement, answers, answers_needed: needed } = certificate;
  const progress = needed !== null && meter("Progress", answers, answers + needed);
  return h(
    "dl.stats",
    stage === "met"
      ? stat(
          "Labelled by the model",
          count(certificate.by_model),
          `${count(certificate.by_people)} by people or the file`,
        )
      : stat(
          "Answers still needed",
          needed === null ? NONE : `≈ ${roughly(needed)}`,
          progress || (stage === "out_of_reach" ? "Not with this goal" : "Too early to say"),
        ),
    bounds(certificate),
    stat(
      "People disagree on",
      percent(disagreement?.value),
      disagreement
        ? `of ${counted(disagreement.count, "row")} answered twice (${interval(disagreement)})`
        : "No row was answered twice",
    ),
    stat(
      "Rows audited",
      count(certificate.audited),
      certificate.audits > 1 && `in audit number ${certificate.audits}`,
    ),
  );
}

function otherGoals(state, { goal, costs, state: stage }) {
  function tile({ error, answers_needed: needed }) {
    const limit = exactPercent(error);
    const cost = needed
      ? `≈ ${roughly(needed)} more ${needed === 1 ? "answer" : "answers"}`
      : "Already met";
    const choose = () => error === goal.error || setGoal(state, { ...goal, error });
    const name = `Use ${limit} as the goal: ${cost}`;
    const control = button([h("b", `${limit} wrong`), h("span", cost)], choose, {
      style: ".tile",
      name,
      role: limit,
    });
    control.ariaPressed = error === goal.error;
    return control;
  }
  const [title, tiles] = ["What other goals would take", h("div.costs", costs.map(tile))];
  if (stage === "met") return h("details", h("summary", title), tiles);
  return h(
    "div",
    h("p", h("b", title), h("span.muted", " · choose one to change the goal")),
    tiles,
  );
}

function remedies(state, { obstacle, note }) {
  const { api, path, session, progress, refresh } = state;
  const tab = (name, text) => link(`#${path}/${name}`, text, ".small");
  async function askThree() {
    await api.patch(path, { overlap: 3 });
    toast("Three people now answer each row.");
    await refresh();
  }
  const controls = {
    disagreement: [
      tab("settings", "Edit the classes"),
      session.overlap < 3 && button("Have three answer each row", askThree, { style: ".small" }),
      progress.conflicts > 0 && tab("conflicts", "See where they differ"),
    ],
    no_reader: [tab("annotators", "Invite or release someone")],
    unresolved: [
      progress.conflicts > 0 && tab("conflicts", "Settle conflicts"),
      tab("annotators", "Invite someone"),
    ],
  };
  return callout("warn.remedies", h("p", note), h("div.actions", controls[obstacle]));
}

function liftBudget({ api, path, refresh }) {
  async function lift() {
    await api.patch(path, { budget: null });
    toast("The budget is removed.");
    await refresh();
  }
  return callout(
    "warn",
    h("p", "The budget will not reach this goal. Raise it in Settings, or loosen the goal."),
    button("Remove the budget", lift, { style: ".small" }),
  );
}

export function goalCard(state, certificate) {
  const { state: stage, goal, costs, reference, answers, answers_needed: needed } = certificate;
  const isShort = stage !== "met" && answers + (needed ?? 1) > (state.progress.budget ?? Infinity);
  const results = [
    tableButton(state),
    reportButton(state),
    link(`#${state.path}/export`, "Other formats"),
  ];
  return h(
    "section.card.standing",
    { "aria-label": "Where you stand" },
    h(
      "header",
      h(
        "div",
        h("h2", headline(state, certificate)),
        h("p.muted", `The goal: every row labelled, with ${goalText(goal)}.`),
      ),
      goalButton(state, "Change the goal"),
    ),
    stage === "met" && h("div.actions", results),
    stage === "out_of_reach" ? remedies(state, certificate) : stage !== "met" && stages(stage),
    isShort && liftBudget(state),
    figures(certificate),
    h(
      "p.muted",
      `A label counts as wrong if it differs from ${reference[0].toLowerCase()}${reference.slice(1)} `,
      "Blind means with no suggestion on screen. That is people's reading, not the truth.",
    ),
    costs.some(({ error }) => error !== goal.error) && otherGoals(state, certificate),
  );
}
