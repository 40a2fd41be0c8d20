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
  select,
  submit,
  tick,
  wholeNumber,
} from "../../shared/forms.js";
import { card, heading } from "../../shared/parts.js";
import { classList, knownSeverity } from "../class-list.js";
import { newestFirst, size } from "../datasets/pages.js";
import { MODELS, ORDERED } from "../sessions/choices.js";
import { demoTiles } from "../start.js";
import { ABOUT } from "./list.js";

const BIASES = {
  herding: ["Herding", "Always agrees."],
  cognitive: ["Cognitive", "Always disagrees, then guesses."],
  hot_hand: ["Hot hand", "Starts well, then disagrees and guesses."],
  gamblers: ["Gambler's fallacy", "Gives a wrong class on some queries."],
  representative: ["Representative", "Starts well, then agrees on a coin flip."],
  anchoring: ["Anchoring", "Starts well, then always agrees."],
  regret_aversion: ["Regret aversion", "Leans severe. Needs ordered classes."],
};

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

function biasFields(ordered) {
  const boxes = Object.keys(BIASES).map((name) => [name, checkbox(true)]);
  const severe = Object.fromEntries(boxes).regret_aversion;
  const follow = () =>
    Object.assign(severe, { checked: ordered.checked, disabled: !ordered.checked });
  ordered.addEventListener("change", follow);
  follow();
  return {
    element: h(
      "fieldset",
      h("legend", "Biases to set against the ideal oracle"),
      h(
        "div.fields",
        boxes.map(([name, box]) => tick(BIASES[name][0], box, BIASES[name][1])),
      ),
    ),
    read: () => boxes.filter(([, box]) => box.checked).map(([name]) => name),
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
  const biases = biasFields(ordered);
  const seeds = wholeNumber({ value: 30, required: true });
  const budget = wholeNumber({ placeholder: "Half of the rows" });
  const model = select(Object.entries(MODELS), "knn");
  const showOrder = () => (classes.element.hidden = !ordered.checked);
  ordered.addEventListener("change", showOrder);
  showOrder();

  async function start() {
    if (!biases.read().length) throw new Problem(422, "Tick at least one bias.");
    const { id } = await api.create("/studies", {
      dataset_id: dataset.id,
      name: name.value.trim(),
      seeds: seeds.valueAsNumber,
      oracles: ["ideal", ...biases.read()],
      classes: ordered.checked ? classes.read() : null,
      session: { model: model.value, budget: numberOrNull(budget) ?? undefined },
      sweep: guard.checked ? { guard: [false, true] } : {},
    });
    location.hash = `/studies/${id}`;
  }

  const settings = card(
    "What to simulate",
    field("Study name", name),
    tick(ORDERED, ordered),
    classes.element,
    biases.element,
    h(
      "div.fields",
      field("Seeds", seeds, "Runs of each oracle."),
      field("Answers in a run", budget),
      field("Model", model),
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
