// What an audit found: the people, the rows to check again, and every row's best label.

import { button, saveFile } from "../../shared/actions.js";
import { fill, h } from "../../shared/dom.js";
import { NONE, count, counted, percent, words } from "../../shared/format.js";
import { badge, callout, card, stat, table } from "../../shared/parts.js";
import { FORMATS } from "../download.js";

const REFERENCES = {
  truth: "the truth",
  colleagues: "their colleagues' likeliest label, which is agreement and not accuracy",
  both: "the truth or, on rows without one, their colleagues' likeliest label",
};
const DOUBTS = {
  truth_contradicted: "Everyone contradicts the truth",
  only_flagged: "Only flagged people gave it",
  answers_differ: "Answers differ",
  little_support: "Little support",
};
const FIRST_LINES = 10;
const MORE_LINES = 200;

/** A table that starts short. `line` makes the cells of one item. */
function longTable(name, headers, items, line) {
  const box = h("div.stack");
  function show(most) {
    const rest = items.length - most;
    const more = () => {
      show(most + MORE_LINES);
      box.querySelector(".scroll").focus({ preventScroll: true });
    };
    return fill(
      box,
      table(name, headers, items.slice(0, most).map(line)),
      rest > 0 &&
        h(
          "div.actions",
          button(`Show ${count(Math.min(rest, MORE_LINES))} more`, more, { style: ".small" }),
        ),
    );
  }
  return show(FIRST_LINES);
}

function verdict({ verdict, diagnosis, explanation }) {
  const finding = diagnosis ? badge(`Flagged: ${words(diagnosis).toLowerCase()}`, "bad") : null;
  return h("details", h("summary", finding ?? words(verdict)), h("p.muted", explanation));
}

function peopleCard({ items, people, reference }) {
  const reports = new Map(items.map((report) => [report.annotator, report]));
  const flagged = ({ annotator }) => reports.get(annotator).verdict === "flagged";
  const worstFirst = people.toSorted((a, b) => flagged(b) - flagged(a) || b.rank - a.rank);
  const line = ({ annotator, matches, colleagues, comparison }) => [
    annotator,
    count(reports.get(annotator).answers),
    matches ? `${percent(matches.value)}\u00a0of\u00a0${count(matches.count)}` : NONE,
    comparison === "unknown" ? NONE : `${words(comparison)} (${percent(colleagues)})`,
    verdict(reports.get(annotator)),
  ];
  const headers = ["Annotator", "Answers", "Matches", "Beside colleagues", "Verdict"];
  return card(
    "People",
    h(
      "p.muted",
      reference && `Matches are with ${REFERENCES[reference]}. The weakest come first. `,
      "Not flagged does not mean cleared.",
    ),
    longTable("People", headers, worstFirst, line),
  );
}

function rowsCard(title, about, rows, ...actions) {
  const line = (row) => [
    row.row_id,
    row.label,
    row.source === "truth" ? "The truth" : percent(Math.min(row.probability, 0.99)),
    `${count(row.agreeing)} of ${count(row.answers)}`,
    row.runner_up ?? NONE,
    DOUBTS[row.doubt] ?? NONE,
  ];
  const headers = ["Row", "Best label", "Probability", "Given by", "Runner-up", "Doubt"];
  return card(
    [title, h("div.actions", actions)],
    h("p.muted", about),
    longTable(title, headers, rows, line),
  );
}

/** `rowsAs(format)` resolves to the rows as a file. */
export function findings(audit, filename, rowsAs) {
  const { items, rows, check_again, columns, notes } = audit;
  const byId = new Map(rows.map((row) => [row.row_id, row]));
  const flagged = items.filter(({ verdict }) => verdict === "flagged");
  const renamed = Object.entries(columns).filter(([role, name]) => role !== name);
  const read = renamed.map(([role, name]) => `“${name}” as the ${role.replace("_", " ")}`);
  const remarks = [read.length > 0 && `Read ${read.join(", ")}.`, ...notes].filter(Boolean);
  const stem = filename.replace(/\.[^.]*$/, "");
  const download = ([format, name]) =>
    button(name, async () => saveFile(await rowsAs(format), `${stem}-labels.${format}`), {
      style: ".small",
      name: `Download as ${name}`,
    });
  const answers = items.reduce((sum, report) => sum + report.answers, 0);
  return [
    h(
      "dl.stats.card",
      { role: "status" },
      stat("Answers", count(answers), `in ${filename}`),
      stat("Flagged", count(flagged.length), `of ${counted(items.length, "person", "people")}`),
      rows.length > 0 && [
        stat("Rows", count(rows.length), `${count(rows.filter((r) => r.disputed).length)} disputed`),
        stat("To check again", count(check_again.length)),
      ],
    ),
    remarks.length > 0 &&
      callout(
        audit.reference ? "info" : "warn",
        h(
          "div",
          remarks.map((remark) => h("p", remark)),
        ),
      ),
    peopleCard(audit),
    check_again.length > 0 &&
      rowsCard(
        "Rows to check again",
        "The most worthwhile come first.",
        check_again.map((id) => byId.get(id)),
      ),
    rows.length > 0 &&
      rowsCard(
        "Best labels",
        "Probabilities rank rows well, but run too high to count errors with. The download has every row, and its place among those to check.",
        rows,
        h("span.muted", "Download as"),
        Object.entries(FORMATS).map(download),
      ),
  ];
}
