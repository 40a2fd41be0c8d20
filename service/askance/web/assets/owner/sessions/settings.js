// What can change midway: name, budget, instructions, classes and rows. And deleting the session.

import { button, toast } from "../../shared/actions.js";
import { askTo } from "../../shared/dialogs.js";
import { h } from "../../shared/dom.js";
import { counted, percent } from "../../shared/format.js";
import { field, form, nameInput, numberOrNull, submit, wholeNumber } from "../../shared/forms.js";
import { card } from "../../shared/parts.js";
import { layoutFields } from "../datasets/options.js";
import { sendFile } from "../datasets/upload.js";
import { MODELS, ON_FLAG, STRATEGIES } from "./choices.js";
import { classEditor } from "./class-editor.js";

function changeable({ api, path, session, reload }) {
  const name = nameInput({ value: session.name });
  const budget = wholeNumber({ value: session.budget, min: 0, placeholder: "No limit" });
  const instructions = h("textarea", { rows: 3 }, session.instructions);
  const classes = classEditor(session);
  async function save() {
    await api.patch(path, {
      name: name.value.trim(),
      budget: numberOrNull(budget),
      instructions: instructions.value.trim(),
      ...classes.read(),
    });
    toast("The settings are saved.");
    await reload();
  }
  const general = h(
    "div.fields",
    field("Session name", name),
    field("Budget", budget, "The most answers to ask for, checks included."),
  );
  return card(
    "Settings",
    form(
      save,
      general,
      field("Instructions for annotators", instructions),
      h("h3", "Classes"),
      classes.element,
      h("div.actions", submit("Save changes")),
    ),
  );
}

function addRows({ api, session, progress, reload }) {
  const file = h("input", { type: "file", required: true });
  const layout = layoutFields({});
  async function save() {
    const dataset = await sendFile(
      api,
      `/datasets/${session.dataset_id}/rows`,
      file.files[0],
      layout.read(),
    );
    toast(`Added ${counted(dataset.rows - progress.rows, "row")}.`);
    await reload();
  }
  askTo(
    { title: "Add rows", verb: "Add them", save },
    field("A file with the same columns", file),
    h("details", h("summary", "Sheet, separator and other options"), layout.element),
  );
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

function fixed({ id, model, strategy, suggestions, overlap, guard, seed }) {
  const facts = {
    Model: MODELS[model],
    Strategy: STRATEGIES[strategy],
    Suggestions: suggestions === "always" ? "Shown" : "Never shown",
    "Annotators per row": overlap,
    Guard: guard
      ? `Tolerates ${percent(guard.tolerance)} errors, with at most ${percent(guard.alpha, 1)} false alarms`
      : "Off",
    ...(guard && { "When someone is flagged": ON_FLAG[guard.on_flag] }),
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
  const dataset = h("a", { href: `#/datasets/${state.session.dataset_id}` }, "the dataset");
  const rows = card(
    "More rows",
    h("p.muted", "They join ", dataset, ", and every session on it takes them up at once."),
    h(
      "div.actions",
      button("Add rows", () => addRows(state)),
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
  return [changeable(state), h("div.pair", fixed(state.session), h("div.stack", rows, removal))];
}
