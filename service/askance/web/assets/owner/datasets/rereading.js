// Reading a file again with corrections, while every earlier choice holds.

import { toast } from "../../shared/actions.js";
import { confirmed } from "../../shared/dialogs.js";
import { h } from "../../shared/dom.js";
import { quotedList } from "../../shared/format.js";
import { callout } from "../../shared/parts.js";
import { discard, upload, uploads } from "./upload.js";

const LAYOUT_OF_COLUMNS = ["sheet", "header_row", "separator", "quotes", "encoding"];

export const columnNames = ({ id_column, label_column, columns }) =>
  [id_column, label_column, ...columns.map(({ name }) => name)].filter(Boolean);

/** The name of the column whose role is `suggestion` or `confidence`. */
export const columnIn = ({ columns }, wanted) => columns.find(({ role }) => role === wanted)?.name;

/** Says why another reading of the file cannot take a dataset's place; null if it can. */
export async function useOf(api, id) {
  const [sessions, studies, { rows }] = await Promise.all([
    api.all("/sessions", { dataset_id: id }),
    api.all("/studies", { dataset_id: id }),
    api.get(`/datasets/${id}`),
  ]);
  const users = [...sessions, ...studies].map(({ name }) => name);
  if (users.length) return `This dataset is in use by ${quotedList(users)}, so it cannot change.`;
  return rows === uploads.get(id).rows ? null : "This dataset has rows that are not in the file.";
}

const wantsNewDataset = (use) =>
  confirmed(
    { title: "This correction cannot apply", verb: "Make a new dataset" },
    callout("warn", use),
    h(
      "p",
      "Annotators go on seeing the columns that they see now. You can make a new dataset from the file with your corrections, and start a new session on that. Answers do not move to it.",
    ),
  );

/** The columns that were hidden on a guess, or as the labels. Another reading may not hide them. */
const setAside = ({ label_column, columns }) =>
  [label_column, ...columns.filter(({ use }) => use === "ignore").map(({ name }) => name)].filter(
    Boolean,
  );

/** The upload's options for the choices about the columns in `names`. */
function optionsFor(choices, names) {
  const { layout, models, types, uses, encoders, label, id, suggestion, confidence } = choices;
  const exist = (name) => names.includes(name);
  const free = ([name]) => exist(name) && ![label, id, suggestion, confidence].includes(name);
  const options = {
    ...layout,
    ...models,
    label_column: exist(label) && label,
    id_column: exist(id) && id,
    suggestion_column: exist(suggestion) && suggestion,
    confidence_column: exist(confidence) && confidence,
    column_types: [...types].filter(free).map(([name, type]) => `${name}:${type}`),
    encoders: [...encoders].filter(free).map(([name, encoder]) => encoder && `${name}:${encoder}`),
  };
  for (const [name, use] of [...uses].filter(free)) (options[`${use}_columns`] ??= []).push(name);
  return options;
}

/** Another layout may have other columns, and only reading it tells which. */
async function readInNewLayout(api, file, name, choices, before) {
  const read = (names, guessLabel) =>
    upload(api, file, { ...optionsFor(choices, names), name }, guessLabel);
  const trial = await read([], false).catch((error) => {
    // The file may be readable only with the chosen types.
    if (error.status !== 422) throw error;
    return read(before, false).catch(() => Promise.reject(error));
  });
  await discard(api, trial);
  return read(columnNames(trial), !choices.unlabelled);
}

/** What the owner would not expect of the new reading. */
function remarksOn(again, before, choices, kept) {
  const now = columnNames(again);
  const chosen = [choices.label, choices.id, ...choices.types.keys(), ...choices.uses.keys()];
  const lost = before.filter((name) => chosen.includes(name) && !now.includes(name));
  const hidden = kept.filter((name) => again.columns.some((column) => column.name === name));
  return [
    lost.length > 0 &&
      `Read this way, the file has no ${quotedList(lost)}. Check the label column and the use of each column.`,
    hidden.length > 0 &&
      `Still neither shown nor learned from: ${quotedList(hidden)}. You can change that under Columns.`,
  ].filter(Boolean);
}

/** Resolves to the dataset that `picked` makes of the file, or to null if the owner thinks again. */
export async function readAgain(api, dataset, picked) {
  const use = await useOf(api, dataset.id);
  if (use && !(await wantsNewDataset(use))) return null;
  const { file, choices: earlier } = uploads.get(dataset.id);
  const before = columnNames(dataset);
  const moved = LAYOUT_OF_COLUMNS.some((key) => picked.layout[key] !== (earlier.layout[key] ?? ""));
  const relabelled = picked.label !== (dataset.label_column ?? "");
  const kept = (moved || relabelled ? setAside(dataset) : []).filter(
    (name) => name !== picked.label && !picked.uses.has(name),
  );
  const choices = {
    ...picked,
    // A column that this reading lacks may be back in the next.
    label: picked.label || (!relabelled && earlier.label),
    id: picked.id || (!dataset.id_column && earlier.id),
    types: new Map(picked.types),
    uses: new Map([...picked.uses, ...kept.map((name) => [name, "ignore"])]),
    unlabelled: relabelled ? !picked.label : earlier.unlabelled,
  };
  // Unless it is claimed for something else, a column named "id" gives the ids.
  if (dataset.id_column && !picked.id && !picked.uses.has(dataset.id_column))
    choices.types.set(dataset.id_column, "identifier");

  const name = use ? `${dataset.name} (corrected)` : dataset.name;
  const again = await (moved
    ? readInNewLayout(api, file, name, choices, before)
    : upload(api, file, { ...optionsFor(choices, before), name }, false));
  const remarks = remarksOn(again, before, choices, kept);
  if (!use && (await discard(api, dataset))) toast("The file was read again.");
  else remarks.unshift(`This is a new dataset. “${dataset.name}” and its sessions are unchanged.`);
  uploads.set(again.id, { file, rows: again.rows, choices, remarks });
  return again;
}
