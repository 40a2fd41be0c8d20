// Adding a file's rows to a session's dataset.

import { toast } from "../../shared/actions.js";
import { askTo, confirmed } from "../../shared/dialogs.js";
import { h } from "../../shared/dom.js";
import { counted } from "../../shared/format.js";
import { field } from "../../shared/forms.js";
import { badge } from "../../shared/parts.js";
import { layoutFields } from "../datasets/options.js";
import { sendFile } from "../datasets/upload.js";

function wantsNewClasses(classes) {
  const line = ({ label, resembles }) =>
    h("li", `“${label}” `, resembles && badge(`Looks like “${resembles}”`, "warn"));
  return confirmed(
    {
      title: `Add ${counted(classes.length, "new class", "new classes")}?`,
      verb: "Add rows and classes",
    },
    h("p", "The file has labels that are not classes yet:"),
    h("ul", classes.map(line)),
    h(
      "p",
      "Each would become a class of every session on this dataset. If one is another spelling of a class, cancel and mend the file.",
    ),
  );
}

/** `then` is called once the rows are in. */
export function addRows(api, datasetId, then) {
  const path = `/datasets/${datasetId}`;
  const file = h("input", { type: "file", required: true });
  const layout = layoutFields({});
  const send = (new_classes) =>
    sendFile(api, `${path}/rows`, file.files[0], { ...layout.read(), new_classes });
  async function save() {
    const before = await api.get(path);
    const after = await send("refuse").catch(async (error) => {
      if (error.document?.type !== "urn:askance:new-classes") throw error;
      return (await wantsNewClasses(error.document.classes)) && send("allow");
    });
    if (!after) return false;
    toast(`Added ${counted(after.rows - before.rows, "row")}.`);
    // Not in this dialog: a failure here must not invite adding the rows again.
    then().catch((error) => toast(error.message, "bad"));
  }
  askTo(
    { title: "Add rows", verb: "Add them", save },
    field("A file with the same columns", file),
    h("details", h("summary", "Sheet, separator and other options"), layout.element),
  );
}
