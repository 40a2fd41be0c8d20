// Starting a study: choose a dataset, then the oracles.

import { Problem } from "../../shared/api.js";
import { h } from "../../shared/dom.js";
import { counted } from "../../shared/format.js";
import {
  checkbox,
  field,
  form,
  nameInput,
  numberOrNull,
  submit,
  tick,
  wholeNumber,
} from "../../shared/forms.js";
import { card, heading } from "../../shared/parts.js";
import { classList, knownSeverity } from "../class-list.js";
import { newestFirst, size } from "../datasets/pages.js";
import { pluginField, plugins } from "../plugins.js";
import { ORDERED } from "../sessions/choices.js";
import { demoTiles } from "../start.js";
import { ABOUT } from "./list.js";
import { recordedFields } from "./recorded.js";

async function chooseDataset(api) {
  const [datasets, demos] = await Promise.all([
    api.all("/datasets"),
    demoTiles(api, "/studies/new"),
  ]);
  const tile = (dataset) =>
    h(
      "a.button.tile",
      { href: `#/studies/new/${dataset.id}` },
      h("b", dataset.name),
      h("span", `${size(dataset)} · ${counted(dataset.classes.length, "class", "classes")}`),
    );
  const usable = newestFirst(datasets).filter(({ rows, labelled }) => labelled === rows);
  const upload = h(
    "p.muted",
    "A study needs a label on every row. You can ",
    h("a", { href: "#/datasets" }, "upload a table"),
    " that has them.",
  );
  return [
    "New study",
    heading("New study", ABOUT),
    h(
      "section.stack",
      h("h2", "Choose a dataset"),
      upload,
      usable.length > 0 && h("div.tiles", usable.map(tile)),
    ),
    demos,
  ];
}

/** The built-in biases are ticked to begin with. */
function biasFields(oracles, ordered) {
  const isBuiltIn = ({ source }) => source === "askance";
  const boxes = oracles
    .filter(({ name }) => name !== "ideal")
    .map((oracle) => [oracle, checkbox(isBuiltIn(oracle))]);
  function follow() {
    for (const [oracle, box] of boxes.filter(([{ needs_order }]) => needs_order)) {
      box.checked = ordered.checked && isBuiltIn(oracle);
      box.disabled = !ordered.checked;
    }
  }
  ordered.addEventListener("change", follow);
  follow();
  return {
    element: h(
      "fieldset",
      h("legend", "Biases to set against the ideal oracle"),
      h(
        "div.fields",
        boxes.map(([{ title, summary }, box]) => tick(title, box, summary)),
      ),
    ),
    read: () => boxes.filter(([, box]) => box.checked).map(([{ name }]) => name),
  };
}

export async function newStudyPage({ api }, datasetId) {
  if (!datasetId) return chooseDataset(api);
  const dataset = await api.get(`/datasets/${datasetId}`);
  const severity = await knownSeverity(api, dataset);
  const name = nameInput({ value: `Biases on ${dataset.name}` });
  const [ordered, guard] = [checkbox(Boolean(severity)), checkbox(false)];
  const classes = classList(
    severity ?? dataset.classes,
    "One on each line, the least severe first.",
  );
  const { usable } = await plugins(api);
  const biases = biasFields(usable("oracle"), ordered);
  const recorded = recordedFields(api, dataset);
  const seeds = wholeNumber({ value: 30, required: true });
  const budget = wholeNumber({ placeholder: "Half of the rows" });
  const model = pluginField("Model", usable("model"), "knn");
  const showOrder = () => (classes.element.hidden = !ordered.checked);
  ordered.addEventListener("change", showOrder);
  showOrder();

  async function start() {
    const replayed = await recorded.read(biases.read());
    if (!replayed && !biases.read().length) throw new Problem(422, "Tick at least one bias.");
    const { id } = await api.create("/studies", {
      dataset_id: dataset.id,
      name: name.value.trim(),
      seeds: seeds.valueAsNumber,
      oracles: ["ideal", ...(replayed?.oracles ?? biases.read())],
      recorded_answers: replayed?.recorded_answers,
      classes: ordered.checked ? classes.read() : null,
      session: { model: model.read(), budget: numberOrNull(budget) ?? undefined },
      sweep: guard.checked ? { guard: [false, true] } : {},
    });
    location.hash = `/studies/${id}`;
  }

  const settings = card(
    "What to simulate",
    field("Study name", name),
    tick(ORDERED, ordered),
    classes.element,
    recorded.element,
    biases.element,
    h(
      "div.fields",
      field("Seeds", seeds, "Runs of each oracle."),
      field("Answers in a run", budget),
      model.element,
    ),
    tick(
      "Run with the guard off and on",
      guard,
      "Shows who is caught, when, and what is won back.",
    ),
  );
  return [
    "New study",
    h(
      "div.narrow",
      heading("New study", `${dataset.name} · ${size(dataset)}`),
      form(start, settings, h("div.actions.pinned", submit("Start the study"))),
    ),
  ];
}
