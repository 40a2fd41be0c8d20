// Where the model goes wrong: the matrix, or with many classes its largest errors.

import { h } from "../../shared/dom.js";
import { count } from "../../shared/format.js";
import { card, empty, scroller, table, wrapping } from "../../shared/parts.js";

const MATRIX_CLASSES = 12;
const NAMED_COLUMNS = 5;
const ERRORS_SHOWN = 20;

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function matrixTable(classes, matrix) {
  const numbered = classes.length > NAMED_COLUMNS && classes.some((name) => name.length > 3);
  const square = (cases, total, right) =>
    h(
      `td.${right ? "right" : "wrong"}${cases ? "" : ".nil"}`,
      { "--share": total ? cases / total : 0 },
      count(cases),
    );
  const line = (cases, row) =>
    h(
      "tr",
      h("th", { scope: "row" }, numbered && `${row + 1}. `, classes[row]),
      cases.map((number, column) => square(number, sum(cases), row === column)),
    );
  const head = classes.map((name, index) =>
    h("th", { scope: "col", title: name, "aria-label": name }, numbered ? index + 1 : name),
  );
  return scroller(
    "Confusion matrix",
    h(
      "table.matrix",
      { "--classes": classes.length },
      h("thead", h("tr", h("td"), head)),
      h("tbody", matrix.map(line)),
    ),
  );
}

function largestErrors(classes, matrix, truth) {
  const errors = matrix.flatMap((cases, row) =>
    cases.flatMap((number, column) =>
      number && row !== column ? [[classes[row], classes[column], number]] : [],
    ),
  );
  if (!errors.length)
    return empty("No errors", "The model is right on every row that it is scored on.");
  const largest = errors.sort((a, b) => b[2] - a[2]).slice(0, ERRORS_SHOWN);
  return h(
    "div.tall",
    table(
      "Commonest errors",
      [truth, "The model says", "Rows"],
      largest.map(([truly, said, number]) => [wrapping(truly), wrapping(said), count(number)]),
      2,
    ),
  );
}

export function confusionCard({ basis, classes, matrix, counts_training_rows }) {
  const truth = basis === "blind_agreement" ? "Unaided answer" : "True class";
  if (!sum(matrix.map(sum)))
    return card(
      "Confusion matrix",
      empty("Nothing to score on yet", "It fills in as answers arrive."),
    );
  if (classes.length > MATRIX_CLASSES)
    return card("Commonest errors", largestErrors(classes, matrix, truth));
  return card(
    "Confusion matrix",
    matrixTable(classes, matrix),
    h(
      "p.muted",
      `${truth} by row, and the model's prediction by column.`,
      counts_training_rows && " It includes rows that the model was trained on.",
    ),
  );
}
