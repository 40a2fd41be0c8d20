// Choosing an aim, naming the classes and starting a session.

import { h } from "../../shared/dom.js";
import {
  checkbox,
  field,
  form,
  nameInput,
  numberOrNull,
  select,
  submit,
  tick,
  wholeNumber,
} from "../../shared/forms.js";
import { callout, card, heading } from "../../shared/parts.js";
import { classList, demoOf, knownSeverity, startingClasses } from "../class-list.js";
import { size } from "../datasets/pages.js";
import { pluginField, plugins } from "../plugins.js";
import { aimFields } from "./aims.js";
import { NOTHING_TO_LEARN, ON_FLAG, ORDERED } from "./choices.js";

function guardFields() {
  const [on, wrong] = [checkbox(true), checkbox(true)];
  const onFlag = select(Object.entries(ON_FLAG), "auto");
  return {
    main: tick(
      "Watch for biased answers",
      on,
      "Mixes in rows whose label is known, some with a wrong suggestion. Annotators are told.",
    ),
    more: [
      field("When someone is flagged", onFlag),
      tick("Checks may show a wrong suggestion on purpose", wrong),
    ],
    read: () => on.checked && { on_flag: onFlag.value, wrong_suggestions: wrong.checked },
  };
}

function learnerFields({ columns }, { usable }) {
  const budget = wholeNumber({ placeholder: "No limit" });
  const overlap = wholeNumber({ value: 1, max: 100, required: true });
  const model = pluginField("Model", usable("model"), "auto");
  const suited = { name: "", title: "What suits the model" };
  const strategy = pluginField("Strategy", [suited, ...usable("strategy")]);
  const group = select([
    ["", "None"],
    ...columns.filter(({ type }) => type === "categorical").map(({ name }) => [name, name]),
  ]);
  return {
    element: h(
      "div.fields",
      field("Budget", budget, "The most answers to ask for."),
      field("Annotators per row", overlap, "With 2 or more, you see how they agree."),
      model.element,
      strategy.element,
      field("Compare groups by", group, "Gives each group its own accuracy."),
    ),
    read: () => ({
      budget: numberOrNull(budget),
      overlap: overlap.valueAsNumber,
      model: model.read(),
      strategy: strategy.read() || null,
      group_column: group.value || null,
    }),
  };
}

export async function newSessionPage({ api }, datasetId) {
  const dataset = await api.get(`/datasets/${datasetId}`);
  const severity = await knownSeverity(api, dataset);
  const name = nameInput({ value: dataset.name.replace(/\.\w{2,7}$/, "") });
  const classes = classList(
    severity ?? startingClasses(dataset),
    "One on each line. You can add and rename classes later.",
  );
  const [ordered, suggestions] = [checkbox(Boolean(severity)), checkbox(true)];
  const instructions = h("textarea", { rows: 2 });
  const [guard, learner] = [guardFields(), learnerFields(dataset, await plugins(api))];
  const learns = dataset.columns.some(({ use }) => use === "learn");
  const isDemo = Boolean(await demoOf(api, dataset));
  const aim = aimFields(dataset, { learns, isDemo, classes: classes.read });
  const [labelNow, invite] = [submit(), submit("Start and invite others", "")];

  function follow() {
    labelNow.textContent = aim.chosen().verb ?? "Start labelling";
    invite.hidden = Boolean(aim.chosen().asksNothing);
  }
  follow();
  aim.element.addEventListener("change", follow);
  classes.element.addEventListener("input", aim.followClasses);

  async function start(used) {
    const { id } = await api.create("/sessions", {
      dataset_id: dataset.id,
      name: name.value.trim(),
      classes: classes.read(),
      ordered: ordered.checked,
      instructions: instructions.value.trim(),
      suggestions: suggestions.checked ? "always" : "never",
      ...aim.read(),
      guard: guard.read(),
      ...learner.read(),
    });
    history.replaceState(null, "", `#/sessions/${id}`);
    if (aim.chosen().asksNothing) return location.assign(`#/sessions/${id}/overview`);
    location.assign(used === labelNow ? `label#session=${id}` : `#/sessions/${id}/annotators`);
  }

  const settings = card(
    "What is to be labelled",
    !learns && callout("info", NOTHING_TO_LEARN),
    field("Session name", name),
    classes.element,
    tick(ORDERED, ordered, "Lets Askance notice someone who leans to the severe side."),
    field("Instructions for annotators", instructions, "Optional."),
    learns &&
      tick("Show the model's suggestion", suggestions, "Switch it off for blinded reading."),
    guard.main,
    h("details", h("summary", "More settings"), h("div.stack", learner.element, guard.more)),
  );
  const source = [
    h("a", { href: `#/datasets/${dataset.id}` }, dataset.name),
    ` · ${size(dataset)}`,
  ];
  return [
    "New session",
    h(
      "div.narrow",
      heading("New session", source),
      form(start, aim.element, settings, h("div.actions.pinned", labelNow, invite)),
    ),
  ];
}
