// A place to drop a file or a folder, or to choose one.

import { whileBusy } from "../shared/actions.js";
import { fill, h } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { callout, waiting } from "../shared/parts.js";
import { filesUnder, folderButton, zipOf } from "./folders.js";

const isImage = ({ type }) => type.startsWith("image/");

/**
 * `use` takes the file. If it fails, the zone says why, and `refused` gets the file and the error.
 * With `folders`, a folder or some images are taken too, as one zip.
 */
export function fileZone({ what, formats, use, refused, folders = false }) {
  const status = h("div");
  const chooser = h("input.unseen", {
    type: "file",
    multiple: folders,
    onchange: () => takeFiles([...chooser.files]),
  });
  const hover = (event) => zone.classList.toggle("over", event.type === "dragover");
  const zone = h(
    "label.drop",
    { ondragover: hover, ondragleave: hover, ondrop },
    chooser,
    h("strong", `Drop ${what} here, or `, h("u", "choose a file")),
    h("span.muted", formats),
    folders && folderButton("Choose a folder of images", (found) => take(() => packed(found))),
    status,
  );

  const packed = (found) =>
    zipOf(found, (done, all) => fill(status, waiting(`Packing ${count(done)} of ${count(all)}…`)));

  function ondrop(event) {
    hover(event);
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry());
    if (folders && entries.some((entry) => entry?.isDirectory))
      take(async () => packed(await filesUnder(entries.filter(Boolean))));
    else takeFiles([...event.dataTransfer.files]);
  }

  function takeFiles(files) {
    chooser.value = "";
    if (folders && files.some(isImage))
      take(() => packed(files.map((file) => ({ path: file.name, file }))));
    else if (folders && files.length > 1)
      fill(status, callout("bad", "Choose one table. More rows can be added to it later."));
    else if (files.length) take(() => files[0]);
  }

  function take(getFile) {
    let file;
    function fail(error) {
      fill(status, callout("bad", error.message));
      refused?.(file, error);
    }
    async function read() {
      file = await getFile();
      fill(status, waiting(`Reading ${file.name}…`));
      await use(file);
      fill(status);
    }
    whileBusy(zone, read, fail);
  }
  return zone;
}
