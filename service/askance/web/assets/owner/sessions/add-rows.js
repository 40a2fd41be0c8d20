// Adding a file's rows to a session's dataset.

import { toast } from "../../shared/actions.js";
import { askTo, confirmed, openDialog } from "../../shared/dialogs.js";
import { fill, h } from "../../shared/dom.js";
import { counted } from "../../shared/format.js";
import { checkbox, field, tick } from "../../shared/forms.js";
import { badge } from "../../shared/parts.js";
import { inPageWords, layoutFields } from "../datasets/options.js";
import { sendFile } from "../datasets/upload.js";
import { folderButton, zipOf } from "../folders.js";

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

/** They name the images that were left out. */
function tellNotes(before, after) {
  const notes = after.notes.filter((note) => !before.notes.includes(note));
  const items = notes.map((note) => h("li", inPageWords(note)));
  if (notes.length) openDialog("What was assumed", h("ul", items));
}

/** `then` is called once the rows are in. */
export function addRows(api, datasetId, then) {
  const path = `/datasets/${datasetId}`;
  const file = h("input", { type: "file", required: true });
  const layout = layoutFields({});
  const [isClass, chosen] = [checkbox(false), h("div.stack")];
  let folder = null;
  function chooseFolder(found) {
    [folder, file.value, file.required, isClass.checked] = [found, "", false, false];
    fill(
      chosen,
      h("p", `${counted(found.length, "file")} chosen.`),
      tick("These images are all of one new class, which the folder names", isClass),
    );
  }
  file.addEventListener("change", () => {
    [folder, isClass.checked] = [null, false];
    fill(chosen);
  });
  async function save() {
    const before = await api.get(path);
    const sent = folder ? await zipOf(folder) : file.files[0];
    const label_column = isClass.checked && (before.label_column ?? "label");
    const send = (new_classes) =>
      sendFile(api, `${path}/rows`, sent, { ...layout.read(), label_column, new_classes });
    const after = await send("refuse").catch(async (error) => {
      if (error.document?.type !== "urn:askance:new-classes") throw error;
      return (await wantsNewClasses(error.document.classes)) && send("allow");
    });
    if (!after) return false;
    toast(`Added ${counted(after.rows - before.rows, "row")}.`);
    if (after.columns.some(({ stored }) => stored)) tellNotes(before, after);
    // Not in this dialog: a failure here must not invite adding the rows again.
    then().catch((error) => toast(error.message, "bad"));
  }
  askTo(
    { title: "Add rows", verb: "Add them", save },
    field("A file with the same columns, or a zip of images", file),
    h("div.actions", folderButton("Choose a folder of images", chooseFolder)),
    chosen,
    h("details", h("summary", "Sheet, separator and other options"), layout.element),
  );
}
