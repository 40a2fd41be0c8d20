// How a file was read, and correcting that.

import { h } from "../../shared/dom.js";
import { cell, count, counted } from "../../shared/format.js";
import { field, form, select, submit } from "../../shared/forms.js";
import { badge, callout, card, link, table } from "../../shared/parts.js";
import { cellView } from "../../shared/picture.js";
import { plugins } from "../plugins.js";
import { inPageWords, layoutFields } from "./options.js";
import { cloneOffers, modelOffers } from "./pretrained.js";
import { columnIn, columnNames, readAgain } from "./rereading.js";
import { uploads } from "./upload.js";

const TYPES = {
  numeric: "Number",
  categorical: "Category",
  date: "Date",
  text: "Text",
  embedding: "Embedding",
  identifier: "Identifier",
  image: "Image",
};
const USES = { learn: "Learn from", show: "Show only", ignore: "Ignore" };
const ROLES = { suggestion: "Suggestions", confidence: "Their confidence" };
const BY_TYPE = "What suits the type";
const PREVIEW_COLUMNS = 60;
const CLASSES_SHOWN = 12;

const clipped = (value) => h("span.clip", { title: cell(value) }, cell(value));

const studyLink = ({ id, rows, labelled }) =>
  labelled === rows ? link(`#/studies/new/${id}`, "Start a study") : null;

function firstRows(dataset, rows) {
  const columns = dataset.columns.slice(0, PREVIEW_COLUMNS);
  const names = columns.map(({ name }) => name);
  const labelled = dataset.label_column !== null;
  const line = (row) => [
    row.id,
    ...(labelled ? [clipped(row.label)] : []),
    ...columns.map((column) => cellView(column, row, clipped)),
  ];
  return card(
    "First rows",
    table(
      "First rows",
      [dataset.id_column ?? "Row", ...(labelled ? [dataset.label_column] : []), ...names],
      rows.map(line),
    ),
  );
}

function findings({ rows, labelled, classes, notes }) {
  const more = classes.length - CLASSES_SHOWN;
  return [
    labelled
      ? h(
          "p.chips",
          `${count(labelled)} of ${counted(rows, "row has", "rows have")} a label:`,
          classes.slice(0, CLASSES_SHOWN).map((name) => badge(name)),
          more > 0 && `and ${more} more`,
        )
      : h("p", "No row has a label yet. You name the classes in the next step."),
    notes.length > 0 &&
      h(
        "div.callout.info",
        h(
          "div",
          h("b", "What was assumed"),
          h(
            "ul",
            notes.map((note) => h("li", inPageWords(note))),
          ),
        ),
      ),
  ];
}

/** `cells` has a function for each heading, which draws it for one column of the dataset. */
function columnsTable(dataset, rows, cells) {
  const example = (name) =>
    clipped(rows.map(({ values, files }) => files[name] ?? values[name]).find((v) => v != null));
  const line = (column) => [
    column.name,
    ...Object.values(cells).map((draw) => draw(column)),
    example(column.name),
  ];
  return h(
    "div.column-list",
    table("Columns", ["Column", ...Object.keys(cells), "Example"], dataset.columns.map(line)),
  );
}

function correctable(api, dataset, rows, use, offered, recommended) {
  const { choices, remarks } = uploads.get(dataset.id);
  const [types, uses] = [new Map(choices.types), new Map(choices.uses)];
  const encoders = new Map(choices.encoders);
  const picker = (kind, names, picked) => (column) =>
    select(Object.entries(names), column[kind], {
      "aria-label": `The ${kind} of ${column.name}`,
      onchange: ({ target }) => picked.set(column.name, target.value),
    });
  const titles = Object.fromEntries(offered.map(({ name, title }) => [name, title]));
  const cells = {
    Type: (column) => (column.stored ? TYPES.image : picker("type", TYPES, types)(column)),
    Use: (column) => ROLES[column.role] ?? picker("use", USES, uses)(column),
    // Each built-in encoder goes with a type, so there is a choice only if the operator added one.
    ...(offered.some(({ source }) => source !== "askance") && {
      Encoder: picker("encoder", { "": BY_TYPE, ...titles }, encoders),
    }),
  };
  const names = columnNames(dataset).map((name) => [name, name]);
  const label = select([["", "None: no row has a label"], ...names], dataset.label_column);
  const id = select([["", "None: number the rows"], ...names], dataset.id_column);
  const [suggestion, confidence] = ["suggestion", "confidence"].map((role) =>
    select([["", "None"], ...names], columnIn(dataset, role)),
  );
  // A model's guesses often come in a column named "label", which is first taken for the labels.
  suggestion.addEventListener("change", () => {
    if (suggestion.value === label.value) label.value = "";
  });
  const layout = layoutFields(choices.layout);
  const onward = submit("Continue");
  const study = studyLink(dataset);
  let changed = false;

  async function save() {
    if (!changed) return location.assign(`#/sessions/new/${dataset.id}`);
    return reread({});
  }

  async function reread(changedModels) {
    const models = { ...choices.models, ...changedModels };
    const byColumn = { types, uses, encoders };
    const picked = { ...byColumn, layout: layout.read(), label: label.value, id: id.value };
    const advice = { suggestion: suggestion.value, confidence: confidence.value };
    const again = await readAgain(api, dataset, { ...picked, ...advice, models });
    if (again) location.replace(`#/datasets/${again.id}`);
  }

  const element = form(
    save,
    use && callout("warn", `${use} Corrections here can only make a new dataset.`),
    remarks.map((remark) => callout("warn", remark)),
    modelOffers(dataset, recommended, reread),
    card(
      "How it was read",
      h(
        "div.fields",
        field("Label column", label, "The column with labels that you already have."),
        field("Id column", id, "The column that names each row."),
        field("Suggestion column", suggestion, "Another model's guesses, for people to check."),
        field("Confidence column", confidence, "How sure that model is of each."),
      ),
      findings(dataset),
      h("details", h("summary", "Sheet, separator and other options"), layout.element),
    ),
    firstRows(dataset, rows),
    card("Columns", columnsTable(dataset, rows, cells)),
    h("div.actions.end.pinned", study, onward),
  );
  element.addEventListener("input", () => {
    changed = true;
    onward.textContent = "Read the file again";
    study?.remove();
  });
  return element;
}

/** `use` says what depends on the dataset, if anything does. */
export async function reading(api, dataset, rows, use) {
  const { usable, title } = await plugins(api);
  const recommended = await api.all("/pretrained-models");
  if (uploads.has(dataset.id))
    return correctable(api, dataset, rows, use, usable("encoder"), recommended);
  return [
    cloneOffers(api, dataset, recommended),
    card(
      "How it was read",
      findings(dataset),
      h(
        "p.muted",
        "To read the file differently, upload it again. That makes a new dataset, and changes no session of this one.",
      ),
    ),
    firstRows(dataset, rows),
    card(
      "Columns",
      columnsTable(dataset, rows, {
        Type: ({ type }) => TYPES[type],
        Use: ({ use, role }) => ROLES[role] ?? USES[use],
        ...(dataset.columns.some(({ encoder }) => encoder) && {
          Encoder: ({ encoder }) => (encoder ? title("encoder", encoder) : BY_TYPE),
        }),
      }),
    ),
    h(
      "div.actions.end.pinned",
      studyLink(dataset),
      link(`#/sessions/new/${dataset.id}`, "Start a session", ".primary"),
    ),
  ];
}
