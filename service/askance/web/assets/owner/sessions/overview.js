// The dashboard's first tab: progress, and how good the model is.

import { button, toast } from "../../shared/actions.js";
import { askTo } from "../../shared/dialogs.js";
import { h } from "../../shared/dom.js";
import { count, counted, interval, NONE, percent } from "../../shared/format.js";
import { field, wholeNumber } from "../../shared/forms.js";
import { callout, card, empty, link, meter, stat, table, wrapping } from "../../shared/parts.js";
import { lineChart, ticks } from "../chart.js";
import { confusionCard } from "./confusion.js";

const BASES = {
  holdout: ["Accuracy", "Measured on labelled rows that the model never trains on."],
  all_rows: [
    "Accuracy on all rows",
    "Measured on the file's own labels (a sample, if it is large), including rows that the model was trained on.",
  ],
  blind_agreement: [
    "Agreement with unaided answers",
    "Measured against answers given with no suggestion on screen. That is agreement with your annotators, not with the truth.",
  ],
};

function figures({ progress, annotators }, curve) {
  const last = curve.points.at(-1);
  const asides = [
    progress.skipped && `${count(progress.skipped)} skipped`,
    progress.suspect && `${count(progress.suspect)} suspect`,
  ].filter(Boolean);
  return h(
    "dl.stats.card",
    stat(
      BASES[curve.basis][0],
      percent(last?.accuracy),
      last ? last.low !== null && `95% interval: ${interval(last)}` : "Too little evidence yet",
    ),
    stat(
      "Answers",
      count(progress.answers),
      progress.budget === null
        ? `from ${counted(annotators.length, "annotator")}`
        : `of a budget of ${count(progress.budget)}`,
    ),
    stat(
      "Rows labelled",
      count(progress.labelled),
      [`of ${count(progress.rows)}`, ...asides].join(" · "),
    ),
    stat(
      "Rows left",
      count(progress.remaining),
      meter("Rows labelled", progress.labelled, progress.labelled + progress.remaining),
    ),
  );
}

function curveChart({ basis, points }) {
  const [low, high] = [
    points.reduce((least, p) => Math.min(least, p.low ?? p.accuracy), 1),
    points.reduce((most, p) => Math.max(most, p.high ?? p.accuracy), 0),
  ];
  const describe = (point) =>
    `After ${counted(point.x, "answer")}: ${percent(point.y, 1)}${point.low === null ? "" : ` (95% interval: ${interval(point)})`}`;
  const drawn = points.map(({ answers, accuracy, low, high }) => ({
    x: answers,
    y: accuracy,
    low,
    high,
  }));
  return lineChart({
    points: drawn,
    levels: ticks(Math.min(low, 0.9), high, 5, 0.02).map((value) => ({
      value,
      text: percent(value),
    })),
    height: 280,
    axis: "Answers",
    describe,
    summary: `${BASES[basis][0]} by answers. ${describe(drawn[0])}. ${describe(drawn.at(-1))}.`,
  });
}

function orderBlindRound({ api, path, refresh }) {
  const size = wholeNumber({ value: 50, required: true });
  async function save() {
    await api.post(`${path}/blind-round`, { count: size.valueAsNumber });
    toast("The blind round is ordered.");
    await refresh();
  }
  const why = h(
    "p",
    "The next rows are drawn by lot and shown with no suggestion. That narrows the interval of the latest figure.",
  );
  askTo(
    { title: "Order a blind round", verb: "Order it", save },
    why,
    field("How many rows", size),
  );
}

function curveCard(state, curve) {
  const [title, basis] = BASES[curve.basis];
  const left = state.progress.blind_round;
  const unseen = curve.points.at(-1)?.unseen_accuracy;
  return card(
    [
      title,
      curve.basis === "blind_agreement" &&
        button("Order a blind round", () => orderBlindRound(state), { style: ".small" }),
    ],
    h(
      "p.muted",
      basis,
      unseen != null && ` On rows that it never trained on, it is ${percent(unseen)}.`,
    ),
    curve.points.length
      ? [curveChart(curve), curve.note && callout("info", curve.note)]
      : empty("No curve yet", curve.note),
    left > 0 && callout("info", `A blind round is under way, with ${counted(left, "row")} to go.`),
  );
}

function classesCard({ session, progress }, confusion) {
  const counts = new Map(Object.entries(progress.class_counts));
  const scores = new Map(confusion.per_class.map((score) => [score.label, score]));
  const line = (name) => [
    wrapping(name),
    count(counts.get(name) ?? 0),
    percent(scores.get(name)?.precision),
    percent(scores.get(name)?.recall),
    count(scores.get(name)?.support ?? 0),
  ];
  return card(
    "Classes",
    h(
      "div.tall",
      table(
        "Classes",
        ["Class", "Labels", "Precision", "Recall", "Scored on"],
        session.classes.map(line),
        1,
      ),
    ),
    h(
      "p.muted",
      "Precision is how often the model is right when it names a class, and recall how much of the class it finds.",
      confusion.balanced_accuracy !== null &&
        ` The mean recall (balanced accuracy) is ${percent(confusion.balanced_accuracy)}.`,
    ),
  );
}

function groupsCard({ basis, column, groups }) {
  const line = ({ group, rows, share_of_rows, share_of_queries, accuracy }) => [
    group ?? "(empty)",
    count(rows),
    percent(share_of_rows),
    percent(share_of_queries),
    accuracy ? `${percent(accuracy.value)} (${interval(accuracy)})` : NONE,
  ];
  return card(
    `Groups by ${column}`,
    table(
      "Groups",
      ["Group", "Rows", "Share of rows", "Share of queries", BASES[basis][0]],
      groups.map(line),
      1,
    ),
  );
}

function alarms({ path, annotators }) {
  const names = annotators
    .filter(({ verdict }) => verdict === "flagged")
    .map(({ annotator }) => annotator);
  return (
    names.length > 0 &&
    h(
      "div.callout.bad",
      h("p", "The guard has flagged ", h("b", names.join(", ")), "."),
      link(`#${path}/annotators`, "See the evidence", ".small"),
    )
  );
}

export async function overviewTab(state) {
  const { api, path, session } = state;
  const curve = await api.get(`${path}/curve`);
  const confusion = await api.get(`${path}/confusion`);
  const groups = session.group_column && (await api.get(`${path}/groups`));
  return [
    alarms(state),
    figures(state, curve),
    curveCard(state, curve),
    h("div.pair", confusionCard(confusion), classesCard(state, confusion)),
    groups && groupsCard(groups),
  ];
}
