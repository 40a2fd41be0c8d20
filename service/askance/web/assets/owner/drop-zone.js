// A place to drop a file, or to choose one.

import { whileBusy } from "../shared/actions.js";
import { fill, h } from "../shared/dom.js";
import { callout, waiting } from "../shared/parts.js";

/** `use` takes the file. If it fails, the zone says why, and `refused` gets the file and the error. */
export function fileZone({ what, formats, use, refused }) {
  const status = h("div");
  const chooser = h("input.unseen", { type: "file", onchange: () => take(chooser.files) });
  const hover = (event) => zone.classList.toggle("over", event.type === "dragover");
  const zone = h(
    "label.drop",
    { ondragover: hover, ondragleave: hover, ondrop },
    chooser,
    h("strong", `Drop ${what} here, or `, h("u", "choose a file")),
    h("span.muted", formats),
    status,
  );

  function ondrop(event) {
    hover(event);
    take(event.dataTransfer.files);
  }

  function take([file]) {
    chooser.value = "";
    if (!file) return;
    function fail(error) {
      fill(status, callout("bad", error.message));
      refused?.(file, error);
    }
    async function read() {
      fill(status, waiting(`Reading ${file.name}…`));
      await use(file);
      fill(status);
    }
    whileBusy(zone, read, fail);
  }
  return zone;
}
