// Auditing a log of answers from another tool. The file stays in memory, and nothing is stored.

import { Problem } from "../../shared/api.js";
import { fill, h } from "../../shared/dom.js";
import { field, form, input, submit } from "../../shared/forms.js";
import { heading } from "../../shared/parts.js";
import { fileForm } from "../datasets/options.js";
import { mustOpen } from "../datasets/upload.js";
import { fileZone } from "../drop-zone.js";
import { findings } from "./findings.js";

const COLUMNS = {
  annotator: "Annotator column",
  answer: "Answer column",
  row_id: "Row id column",
  truth: "Truth column",
  suggestion: "Suggestion column",
  order: "Order column",
};

const inPageWords = (text) =>
  text.replace(/ in (\w+)_column(?: or (\w+)_column)?\.$/, (all, ...roles) => {
    const names = roles.slice(0, 2).filter((role) => COLUMNS[role]);
    return names.length ? ` under ${names.map((r) => `“${COLUMNS[r]}”`).join(" or ")}.` : all;
  });

function optionFields() {
  const columns = Object.keys(COLUMNS).map((role) => [role, input({ placeholder: "Work it out" })]);
  const classes = input({ placeholder: "mild, moderate, severe" });
  const tolerance = input({ type: "number", min: 0.1, max: 99, step: "any" });
  return {
    element: h(
      "div.fields",
      columns.map(([role, control]) => field(COLUMNS[role], control)),
      field("Classes", classes, "All of them, from least to most severe, if they have an order."),
      field("Tolerance (%)", tolerance, "A fixed limit on errors. Empty: compare with colleagues."),
    ),
    read: () => ({
      ...Object.fromEntries(columns.map(([role, { value }]) => [`${role}_column`, value.trim()])),
      classes: classes.value.split(",").map((name) => name.trim()),
      tolerance: tolerance.value / 100,
    }),
  };
}

export function auditPage({ api, signal }) {
  const results = h("div.stack");
  const options = optionFields();
  let log = null;

  async function audit(file) {
    if (!file) throw new Problem(422, "Choose a log first.");
    log = file;
    fill(results);
    await mustOpen(file);
    const body = fileForm(file, options.read());
    const found = await api.post("/audits", body, signal).catch((error) => {
      settings.open ||= error.status === 422;
      throw Object.assign(error, { message: inPageWords(error.message) });
    });
    if (file !== log) return;
    async function rowsAs(format) {
      await mustOpen(file);
      return api.file("/audits", { format }, body);
    }
    fill(results, findings(found, file.name, rowsAs));
  }

  async function again() {
    zone.querySelector(".callout")?.remove();
    await audit(log);
  }

  const settings = h(
    "details",
    h("summary", "Columns and options"),
    form(again, options.element, h("div.actions", submit("Audit again"))),
  );
  const zone = fileZone({
    what: "a log",
    formats: "A Label Studio export, or a table with a line for each answer: who, which row, what",
    use: audit,
  });
  const about = "See who is right and which labels are best, in work done with any tool.";
  return ["Audit", h("div.stack", heading("Audit", about), zone, settings, results)];
}
