// Setting a goal: its fields, the dialog that changes it, and its card in the Settings tab.

import { button, toast } from "../../shared/actions.js";
import { askTo } from "../../shared/dialogs.js";
import { fill, h } from "../../shared/dom.js";
import { exactPercent } from "../../shared/format.js";
import { field, input, select } from "../../shared/forms.js";
import { card } from "../../shared/parts.js";
import { goalText } from "./goal-words.js";

export const USUAL_GOAL = { error: 0.05, misses: {}, confidence: 0.95 };
const KINDS = {
  error: "Keep wrong labels under a limit",
  find: "Find nearly all rows of a class",
  both: "Both: limit wrong labels and find a class",
  none: "No goal: people answer every row",
};

function kindOf(goal) {
  if (!goal) return "none";
  return Object.keys(goal.misses).length ? (goal.error ? "both" : "find") : "error";
}

const percentInput = (share, min = 0.01, max = 99.99) =>
  input({
    type: "number",
    required: true,
    min,
    max,
    step: "any",
    value: parseFloat(exactPercent(share)),
  });

const asShare = (percentage) => Number((percentage / 100).toPrecision(10));

function findFields([name, missed], classes) {
  const [found, which] = [percentInput(1 - missed), h("select", { required: true })];
  function followClasses() {
    const [chosen, names] = [which.value || name, classes()];
    const option = (each) => h("option", { value: each, selected: each === chosen }, each);
    const prompt = names.length ? "Choose one" : "Name the classes below first";
    fill(which, h("option", { value: "" }, prompt), names.map(option));
  }
  followClasses();
  return {
    element: [field("Class to find", which), field("Find at least (%)", found)],
    followClasses,
    read: () => [which.value, asShare(100 - found.valueAsNumber)],
  };
}

/** `classes` gives the present names. `read` gives the goal, or null for none. */
export function goalFields(goal, classes) {
  const given = goal ?? USUAL_GOAL;
  const kind = select(Object.entries(KINDS), kindOf(goal));
  const error = percentInput(given.error ?? USUAL_GOAL.error);
  const confidence = percentInput(given.confidence, 50, 99.9999);
  const misses = Object.entries(given.misses);
  const finds = (misses.length ? misses : [["", 0.05]]).map((each) => findFields(each, classes));
  const parts = {
    error: h("fieldset", field("Wrong labels, at most (%)", error)),
    find: h(
      "fieldset",
      finds.map((each) => each.element),
    ),
    confidence: h("fieldset", field("Confidence (%)", confidence)),
  };
  const has = (part) =>
    kind.value !== "none" && (part === "confidence" || [part, "both"].includes(kind.value));

  // A disabled field is not checked when the form is sent.
  function show() {
    for (const [name, part] of Object.entries(parts)) part.hidden = part.disabled = !has(name);
  }
  kind.addEventListener("change", show);
  show();

  const read = () =>
    kind.value === "none"
      ? null
      : {
          error: has("error") ? asShare(error.valueAsNumber) : null,
          misses: Object.fromEntries(has("find") ? finds.map((each) => each.read()) : []),
          confidence: asShare(confidence.valueAsNumber),
        };
  return {
    element: h(
      "fieldset.stack",
      field("Goal", kind, "A tighter goal takes more answers. You can change it at any time."),
      h("div.fields.goal-parts", Object.values(parts)),
    ),
    followClasses: () => finds.forEach((each) => each.followClasses()),
    read,
  };
}

export async function setGoal({ api, path, refresh }, goal) {
  const session = await api.patch(path, { goal });
  toast(goal ? `The goal is now ${goalText(goal)}.` : "The goal is removed.");
  await refresh();
  return session;
}

/** Opens the dialog. `saved` is told of the session as it then is. */
export function goalButton(state, text, { style, saved } = {}) {
  async function open() {
    const { goal, classes } = await state.api.get(state.path);
    const fields = goalFields(goal ?? USUAL_GOAL, () => classes);
    async function save() {
      const session = await setGoal(state, fields.read());
      saved?.(session);
    }
    askTo(
      { title: goal ? "Change the goal" : "Set a goal", verb: "Save the goal", save },
      fields.element,
      h("p.muted", "Every answer is kept. The model's labels count only while the goal is met."),
    );
  }
  return button(text, open, { style, role: "goal" });
}

export const mayHaveGoal = ({ session, learns }) =>
  Boolean(session.goal) || (learns && !session.review && !session.preset);

export function goalSetting(state) {
  const element = h("div.tally");
  function show({ goal }) {
    const words = goal
      ? `Label every row, with ${goalText(goal)}, at ${exactPercent(goal.confidence)} confidence.`
      : "None. With a goal, the model labels most rows, and a random audit bounds the errors.";
    fill(
      element,
      h("p", words),
      goalButton(state, goal ? "Change the goal" : "Set a goal", { saved: show }),
    );
  }
  show(state.session);
  return mayHaveGoal(state) && card("Goal", element);
}
