// Downloads. They need the key, so they go through a call rather than a link.

import { button, saveFile } from "../shared/actions.js";

export const FORMATS = { xlsx: "Excel", csv: "CSV", jsonl: "JSON Lines", parquet: "Parquet" };

/** `file` is the name to save under; the browser makes it safe. */
export function downloadButton(api, text, file, path, params, style) {
  return button(text, async () => saveFile(await api.file(path, params), file), { style });
}
