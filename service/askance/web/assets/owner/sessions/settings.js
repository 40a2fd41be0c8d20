// What can change midway, from the name to the classes, the guard and the rows. And deleting it.

import { button, toast } from "../../shared/actions.js";
import { askTo, confirmed } from "../../shared/dialogs.js";
import { h } from "../../shared/dom.js";
import { quotedList } from "../../shared/format.js";
import {
  checkbox,
  field,
  form,
  nameInput,
  numberOrNull,
  submit,
  tick,
  tracked,
  wholeNumber,
} from "../../shared/forms.js";
import { card } from "../../shared/parts.js";
import { addRows } from "./add-rows.js";
import { ORDERED } from "./choices.js";
import { classEditor } from "./class-editor.js";
import { goalSetting } from "./goal-editor.js";
import { guardEditor } from "./guard-settings.js";

const wantsMerges = (merges) =>
  confirmed(
    { title: "Merge classes?", verb: "Merge and save", danger: true },
    h(
      "ul",
      merges.map(([name, old]) => h("li", `${quotedList(old)} become one class, “${name}”.`)),
    ),
    h("p", "Their labels and answers can no longer be told apart. This cannot be undone."),
  );

/** The service words this refusal for callers of the API. */
function explainClassInUse(error) {
  error.message = error.message.replace(
    /^`classes` must include .*? Add: (.*)\.$/s,
    "A class that labels or answers use cannot be removed: $1. Merge it into another class, or keep it.",
  );
  throw error;
}

/** The form, and a function that takes up changes made elsewhere without losing an edit. */
function changeable({ api, path, session, reload }) {
  const name = tracked(nameInput({ value: session.name }));
  const budget = tracked(wholeNumber({ value: session.budget, min: 0, placeholder: "No limit" }));
  const overlap = tracked(wholeNumber({ value: session.overlap, max: 100, required: true }));
  const instructions = tracked(h("textarea", { rows: 3 }, session.instructions));
  const ordered = tracked(checkbox(session.ordered));
  const [classes, guard] = [classEditor(session), guardEditor(session)];

  async function catchUp() {
    const latest = await api.get(path);
    for (const [key, each] of Object.entries({ name, budget, overlap, instructions, ordered }))
      each.follow(latest[key] ?? "");
    classes.follow(latest);
    guard.follow(latest);
  }

  async function save() {
    // The classes and their definitions are sent whole, so they must be current.
    await catchUp();
    if (classes.merges().length) {
      if (!(await wantsMerges(classes.merges()))) return;
      await catchUp();
    }
    const edits = {
      ...(name.edited() && { name: name.control.value.trim() }),
      ...(budget.edited() && { budget: numberOrNull(budget.control) }),
      ...(overlap.edited() && { overlap: overlap.control.valueAsNumber }),
      ...(instructions.edited() && { instructions: instructions.control.value.trim() }),
      ...(ordered.edited() && { ordered: ordered.control.checked }),
      ...classes.read(),
      ...guard.read(),
    };
    await api.patch(path, edits).catch(explainClassInUse);
    toast("The settings are saved.");
    await reload();
  }

  const general = h(
    "div.fields",
    field("Session name", name.control),
    field("Budget", budget.control, "The most answers to ask for, checks included."),
    field("Annotators per row", overlap.control, "For rows already answered, too."),
  );
  const element = card(
    "Settings",
    form(
      save,
      general,
      field("Instructions for annotators", instructions.control),
      h("h3", "Classes"),
      classes.element,
      tick(ORDERED, ordered.control),
      h("h3", "The guard"),
      guard.element,
      h("div.actions", submit("Save changes")),
    ),
  );
  return { element, catchUp };
}

function confirmDelete({ api, path, session }) {
  async function save() {
    await api.remove(path);
    toast(`Deleted ${session.name}.`);
    location.hash = "/sessions";
  }
  askTo(
    { title: `Delete ${session.name}?`, verb: "Delete", danger: true, save },
    h("p", "All of its answers go with it, and this cannot be undone. The dataset stays."),
  );
}

function fixed({ id, model, strategy, suggestions, label_rule, seed }, title) {
  const facts = {
    Model: title("model", model),
    Strategy: title("strategy", strategy),
    Suggestions: suggestions === "always" ? "Shown" : "Never shown",
    "Where answers differ": `The ${label_rule} one stands`,
    Seed: seed,
    "Session id": h("code", id),
  };
  return card(
    "Fixed at the start",
    h(
      "dl.definitions",
      Object.entries(facts).map(([name, value]) => [h("dt", name), h("dd", value)]),
    ),
  );
}

export function settingsTab(state) {
  const { api, session, title, refresh } = state;
  const { element, catchUp } = changeable(state);
  const dataset = h("a", { href: `#/datasets/${session.dataset_id}` }, "the dataset");
  const rows = card(
    "More rows",
    h("p.muted", "They join ", dataset, ", and every session on it takes them up at once."),
    h(
      "div.actions",
      button("Add rows", () => addRows(api, session.dataset_id, () => refresh().then(catchUp))),
    ),
  );
  const removal = card(
    "Delete",
    h("p.muted", "Export what you want to keep first."),
    h(
      "div.actions",
      button("Delete this session", () => confirmDelete(state), { style: ".danger" }),
    ),
  );
  return [
    goalSetting(state),
    element,
    h("div.pair", fixed(session, title), h("div.stack", rows, removal)),
  ];
}
