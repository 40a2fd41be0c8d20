// Getting a file in. It is kept in memory, so that it can be read again with other options.

import { Problem } from "../../shared/api.js";
import { askTo } from "../../shared/dialogs.js";
import { field, input } from "../../shared/forms.js";
import { callout } from "../../shared/parts.js";
import { fileZone } from "../drop-zone.js";
import { fileForm, inPageWords, layoutFields } from "./options.js";

/**
 * `{file, rows, choices, remarks}` by dataset id, for the files uploaded since the page was loaded.
 * `choices` are the owner's: the `layout`, `types`, `uses` and `encoders` by column, the
 * pretrained `models`, and whether it is `unlabelled`.
 */
export const uploads = new Map();

/** A browser refuses to send a file that was saved again after it was chosen. */
export const mustOpen = (file) =>
  file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new Problem(422, `${file.name} has changed or cannot be opened. Choose it again.`);
    });

export async function sendFile(api, path, file, options) {
  await mustOpen(file);
  return api.create(path, fileForm(file, options)).catch((error) => {
    throw Object.assign(error, { message: inPageWords(error.message) });
  });
}

/** The column that the service says looks like labels. As a feature it would give them away. */
const likelyLabel = ({ notes }) =>
  notes.map((note) => /send label_column=(.+)\.$/.exec(note)?.[1]).find(Boolean);

/** Delete a reading that nothing uses. Resolves to whether it is gone. */
export const discard = (api, { id }) =>
  api.remove(`/datasets/${id}`).then(
    () => true,
    () => false,
  );

/** Store the file as a dataset. With `guessLabel`, a column that looks like labels is taken as such. */
export async function upload(api, file, options, guessLabel) {
  const dataset = await sendFile(api, "/datasets", file, options);
  const label_column = guessLabel && !dataset.label_column && likelyLabel(dataset);
  const labelled =
    label_column &&
    (await sendFile(api, "/datasets", file, { ...options, label_column }).catch(() => null));
  if (labelled) await discard(api, dataset);
  return labelled || dataset;
}

async function begin(api, file, layout, column_types = []) {
  const dataset = await upload(api, file, { ...layout, column_types }, true);
  const types = new Map(column_types.map((given) => given.split(/:(?=[^:]*$)/)));
  const choices = { layout, types, uses: new Map(), encoders: new Map(), unlabelled: false };
  uploads.set(dataset.id, { file, rows: dataset.rows, choices, remarks: [] });
  location.hash = `/datasets/${dataset.id}`;
}

function askHowToRead(api, file, error) {
  const layout = layoutFields({});
  const types = input({ placeholder: "column:type" });
  const save = () =>
    begin(
      api,
      file,
      layout.read(),
      types.value
        .split(";")
        .map((type) => type.trim())
        .filter(Boolean),
    );
  askTo(
    { title: `${file.name} could not be read`, verb: "Read it again", save },
    callout("warn", error.message),
    layout.element,
    field("Column types", types, "Such as postcode:categorical. Separate several with semicolons."),
  );
  layout.focusNamedIn(error.message);
}

export const dropZone = (api) =>
  fileZone({
    what: "a table or a folder of images",
    folders: true,
    formats: "CSV, TSV, Excel, JSON, Parquet or a zip of images, with or without labels",
    use: (file) => begin(api, file, {}),
    refused: (file, error) => error.status === 422 && askHowToRead(api, file, error),
  });
