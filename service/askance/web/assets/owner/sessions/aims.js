// What a new session is for: the aims that suit a dataset, and the settings that each one means.

import { h } from "../../shared/dom.js";
import { goalFields, USUAL_GOAL } from "./goal-editor.js";

/** With fewer rows to label, an audit costs about as much as answering them all. */
const WORTH_A_GOAL = 300;

function aimsFor({ rows, labelled }, learns) {
  const [hasLabels, hasGaps] = [labelled > 0, labelled < rows];
  const aims = {
    label: hasGaps && {
      title: hasLabels ? "Label the rest of this table" : "Label this table",
      about: learns
        ? "With a goal, people answer the hard rows and the model does the rest. A random audit bounds the errors, and the session stops by itself."
        : "People answer every row.",
    },
    review: hasLabels && {
      title: "Check these labels",
      about:
        "Asks the likeliest mistakes first, and says when to stop. Nobody is shown the file's label.",
      settings: { review: true },
    },
    train:
      learns &&
      (hasGaps
        ? {
            title: "Train a model",
            about:
              "Asks the rows that teach it most, and says when more stop helping. The model can then label new rows.",
          }
        : {
            title: "Train a model",
            about: "Learns from all of the file's labels as they are. There is nothing to answer.",
            settings: { initial: rows, holdout: 0 },
            verb: "Train the model",
            asksNothing: true,
          }),
    practise: !hasGaps && {
      title: "Practise",
      about:
        "Hides nine in ten of the file's labels. You label those rows afresh, and the hidden labels serve only for scoring. The export keeps every one.",
    },
  };
  return new Map(Object.entries(aims).filter(([, aim]) => aim));
}

/** `classes` gives the names that are typed so far. `read` gives the settings for the aim. */
export function aimFields(dataset, { learns, isDemo, classes }) {
  const [aims, gaps] = [aimsFor(dataset, learns), dataset.rows - dataset.labelled];
  const likeliest = gaps ? "label" : isDemo ? "practise" : "review";
  const goal = goalFields(gaps >= WORTH_A_GOAL ? USUAL_GOAL : null, classes);

  function choice([value, { title, about }]) {
    const named = { "aria-label": title, "aria-describedby": `aim-${value}` };
    return h(
      "label.aim",
      h("input", { type: "radio", name: "aim", value, checked: value === likeliest, ...named }),
      h("b", title),
      h("small.muted", { id: `aim-${value}` }, about),
    );
  }
  const choices = h(
    "fieldset",
    h("legend", h("h2", "What do you want to do?")),
    h("div.aims", [...aims].map(choice)),
  );
  const key = () => choices.querySelector(":checked").value;
  const takesGoal = () => learns && key() === "label";
  const show = () => (goal.element.hidden = goal.element.disabled = !takesGoal());
  choices.addEventListener("change", show);
  show();
  return {
    element: h("section.card", choices, goal.element),
    chosen: () => aims.get(key()),
    followClasses: goal.followClasses,
    read: () => (takesGoal() ? { goal: goal.read() } : aims.get(key()).settings),
  };
}
