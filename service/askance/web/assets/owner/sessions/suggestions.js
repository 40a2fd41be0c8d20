// How good another model's suggestions have proved.

import { h } from "../../shared/dom.js";
import { count, counted, interval, NONE, percent, quotedList } from "../../shared/format.js";
import { callout, card, stat, table, wrapping } from "../../shared/parts.js";

const HEADERS = ["Class", "Most often taken for", "Right when suggested", "Found"];

const share = (estimate) =>
  estimate ? `${percent(estimate.value)} (${interval(estimate)})` : NONE;

const figure = (name, estimate, unit) =>
  estimate &&
  stat(name, percent(estimate.value), `${interval(estimate)}, on ${counted(estimate.count, unit)}`);

function classesTable({ classes }, against) {
  const line = ({ label, mistaken_for, precision, recall }) => [
    wrapping(label),
    mistaken_for ? wrapping(mistaken_for) : NONE,
    share(precision),
    share(recall),
  ];
  return [
    h("div.tall", table("Suggestions by class", HEADERS, classes.map(line), 2)),
    h(
      "p.muted",
      `By class, against ${against}. People err too, so this is agreement, not accuracy. The ranges are 95% intervals.`,
    ),
  ];
}

function annotatorsTable(annotators) {
  const lines = Object.entries(annotators).map(([name, each]) => [
    name,
    count(each.count),
    share(each),
  ]);
  const headers = ["Annotator", "Blind answers", "Same as its suggestion"];
  return lines.length > 1 && table("Suggestions by annotator", headers, lines, 1);
}

export function suggestionsCard(report) {
  const { name, rows, suggested, not_classes, blind, session_agreement, file } = report;
  if (!suggested && !name) return null;
  const against = blind ? "answers given with no suggestion on screen" : "the file's labels";
  return card(
    `Suggestions from ${name ?? "another model"}`,
    h(
      "dl.stats",
      stat("Rows with a suggestion", count(suggested), `of ${count(rows)}`),
      figure("Agrees with blind answers", blind?.agreement, "answer"),
      figure("This session's model agrees", session_agreement, "answer"),
      figure("Agrees with the file's labels", file?.agreement, "row"),
    ),
    not_classes.length > 0 &&
      callout("warn", `These are no class, so they count as gaps: ${quotedList(not_classes)}.`),
    blind || file
      ? classesTable(blind ?? file, against)
      : h("p.muted", "It is measured on answers to blind queries, and there are none yet."),
    annotatorsTable(report.annotators),
  );
}
