// The dashboard's first tab: progress, and how good the model is.

import { button, toast } from "../../shared/actions.js";
import { askTo } from "../../shared/dialogs.js";
import { h } from "../../shared/dom.js";
import { count, counted, interval, NONE, percent } from "../../shared/format.js";
import { field, wholeNumber } from "../../shared/forms.js";
import { callout, card, empty, link, meter, stat, table, wrapping } from "../../shared/parts.js";
import { lineChart, ticks } from "../chart.js";
import { NOTHING_TO_LEARN } from "./choices.js";
import { confusionCard } from "./confusion.js";
import { goalCard } from "./goal.js";
import { reviewCard } from "./review.js";
import { standingLine } from "./standing.js";

const BASES = {
  holdout: ["Accuracy", "Measured on labelled rows that the model never trains on."],
  all_rows: [
    "Accuracy",
    "Measured on the file's own labels (a sample, if it is large). Each row is scored by a model that had not trained on it.",
  ],
  blind_agreement: [
    "Agreement with unaided answers",
    "Estimated from answers given with no suggestion on screen, and from how sure the model is of other rows. That is agreement with your annotators, not with the truth.",
  ],
};
const WITH_TRAINING_ROWS = [
  "Accuracy on all rows",
  "Measured on the file's own labels (a sample, if it is large), including rows that the model was trained on.",
];
const ADVICE = {
  go_on: ["info", "Keep labelling."],
  stop: ["good", "You can stop training."],
  unsure: ["warn", "Not sure yet."],
};

/** What a score is called, and what it is measured on. */
const measureOf = ({ basis, counts_training_rows }) =>
  counts_training_rows ? WITH_TRAINING_ROWS : BASES[basis];

function scoreStat(curve, { goal }) {
  const last = curve.points.at(-1);
  return stat(
    goal ? `The model alone: ${measureOf(curve)[0].toLowerCase()}` : measureOf(curve)[0],
    percent(last?.accuracy),
    last ? last.low !== null && `95% interval: ${interval(last)}` : "Too little evidence yet",
  );
}

function figures({ session, progress, annotators }, curve) {
  const affordable = Math.max((progress.budget ?? Infinity) - progress.answers, 0);
  const needed = Math.min(progress.owed, affordable);
  const asides = [
    progress.skipped && `${count(progress.skipped)} skipped`,
    progress.suspect && `${count(progress.suspect)} suspect`,
  ].filter(Boolean);
  return h(
    "dl.stats.card",
    curve && scoreStat(curve, session),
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
    !session.goal &&
      stat(
        "Answers still needed",
        count(needed),
        meter("Progress", progress.answers, progress.answers + needed),
      ),
  );
}

function curveChart(title, points) {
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
    summary: `${title} by answers. ${describe(drawn[0])}. ${describe(drawn.at(-1))}.`,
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

function adviceCallout({ advice, note }) {
  const [tone, headline] = ADVICE[advice];
  return callout(tone, h("p", h("b", headline), " ", note));
}

function curveCard(state, curve) {
  const [title, basis] = measureOf(curve);
  const left = state.progress.blind_round;
  // A session with a goal stops by itself.
  const isOwnersChoice = !state.progress.finished && !state.session.goal;
  const unseen = curve.counts_training_rows && curve.points.at(-1)?.unseen_accuracy;
  return card(
    [
      title,
      curve.basis === "blind_agreement" &&
        !state.session.goal &&
        button("Order a blind round", () => orderBlindRound(state), { style: ".small" }),
    ],
    h(
      "p.muted",
      basis,
      typeof unseen === "number" && ` On rows that it never trained on, it is ${percent(unseen)}.`,
    ),
    curve.points.length
      ? [isOwnersChoice && adviceCallout(curve), curveChart(title, curve.points)]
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

function countsCard({ progress }) {
  const line = ([name, labels]) => [wrapping(name), count(labels)];
  const lines = Object.entries(progress.class_counts).map(line);
  return card("Classes", h("div.tall", table("Classes", ["Class", "Labels"], lines, 1)));
}

function groupsCard({ column, groups }, curve) {
  const line = ({ group, rows, share_of_rows, share_of_queries, accuracy }) => [
    group ?? "(empty)",
    count(rows),
    percent(share_of_rows),
    percent(share_of_queries),
    ...(curve ? [accuracy ? `${percent(accuracy.value)} (${interval(accuracy)})` : NONE] : []),
  ];
  return card(
    `Groups by ${column}`,
    table(
      "Groups",
      [
        "Group",
        "Rows",
        "Share of rows",
        "Share of queries",
        ...(curve ? [measureOf(curve)[0]] : []),
      ],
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

/** What the model scores, or the `failure` of its plug-in. */
async function scores({ api, path, session, learns }) {
  try {
    return {
      curve: learns && (await api.get(`${path}/curve`)),
      confusion: learns && (await api.get(`${path}/confusion`)),
      groups: session.group_column && (await api.get(`${path}/groups`)),
    };
  } catch (error) {
    if (!error.pluginFailed) throw error;
    return { failure: `${error.message} The labels are kept, and can be exported.` };
  }
}

export async function overviewTab(state, preview) {
  const { api, path, session, progress } = state;
  const findings = session.review && (await api.get(`${path}/review`));
  const review = findings && reviewCard(state, findings);
  // A score on the labels under review would count their mistakes against the model.
  if (review && session.holdout === 0) {
    const hasGaps = progress.remaining > 0;
    const lead = standingLine(state, { findings });
    return [lead, alarms(state), review, hasGaps && figures(state), countsCard(state)];
  }
  const goal = session.goal && goalCard(state, state.certificate);
  preview(goal || standingLine(state, { findings }));
  const { curve, confusion, groups, failure } = await scores(state);
  return [
    goal || standingLine(state, { findings, curve }),
    alarms(state),
    review,
    figures(state, curve),
    curve
      ? [
          curveCard(state, curve),
          h("div.pair", confusionCard(confusion), classesCard(state, confusion)),
        ]
      : [failure ? callout("bad", failure) : callout("info", NOTHING_TO_LEARN), countsCard(state)],
    groups && groupsCard(groups, curve),
  ];
}
