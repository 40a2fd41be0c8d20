// Each annotator's evidence and the guard's verdict, with hold, release and repair.

import { button, toast } from "../../shared/actions.js";
import { askTo } from "../../shared/dialogs.js";
import { h } from "../../shared/dom.js";
import { count, counted, interval, percent, words } from "../../shared/format.js";
import { badge, callout, empty, stat } from "../../shared/parts.js";
import { lineChart } from "../chart.js";
import { invitationsCard } from "./invitations.js";

const VERDICTS = {
  flagged: ["Flagged", "bad"],
  no_sign: ["No sign of bias so far", "plain"],
  too_little_evidence: ["Too little evidence", "plain"],
};
const STANDINGS = { held: "On hold", blind: "Gets no suggestions" };
const SHARES = {
  check_accuracy: "Checks right",
  follows_wrong: "Wrong suggestions followed",
  follows_drawn: "Drawn suggestions followed",
  agreement: "All suggestions followed",
};

function evidenceChart({ annotator, evidence, onset }) {
  if (!evidence.length) return empty("No evidence yet", "It builds up as they meet checks.");
  const points = evidence.map(({ answers, evidence }) => ({
    x: answers,
    y: Math.min(Math.max(evidence, 0), 1.5),
  }));
  const describe = ({ x, y }) =>
    `Evidence after ${counted(x, "answer")}: ${y >= 1 ? "past the alarm" : y > 0 ? `${percent(y)} of the way to the alarm` : "none"}`;
  return lineChart({
    points,
    levels: [{ value: 0, text: "None" }, { value: 1, text: "Alarm", strong: true }, { value: 1.5 }],
    marks: onset === null ? [] : [{ at: onset, text: "Likely onset" }],
    height: 190,
    axis: "Their answers",
    describe,
    summary: `${annotator}. ${describe(points.at(-1))}.`,
  });
}

function act({ api, path, refresh }, route, body, done) {
  return async () => {
    await api.post(`${path}/${route}`, body);
    toast(done);
    await refresh();
  };
}

function standingButton(state, { annotator, standing }) {
  const [verb, route, done] =
    standing === "active" ? ["Hold", "hold", "is on hold"] : ["Release", "release", "can carry on"];
  return button(verb, act(state, route, { annotator }, `${annotator} ${done}.`), {
    style: ".small",
    name: `${verb} ${annotator}`,
    role: `standing of ${annotator}`,
  });
}

function repairButton(state, { annotator, onset, verdict }) {
  const save = act(
    state,
    "repairs",
    { annotator },
    `The labels of ${annotator} are marked suspect.`,
  );
  const which = onset
    ? `The labels that ${annotator} gave after their answer ${count(onset)}`
    : `The labels that ${annotator} gave`;
  const effect = h(
    "p",
    `${which} are marked suspect, and those rows are asked again, of someone else if possible. Nothing is deleted, and you can undo it.`,
  );
  const ask = () =>
    askTo({ title: `Repair the labels of ${annotator}?`, verb: "Repair", save }, effect);
  return button("Repair labels", ask, {
    style: verdict === "flagged" ? ".small.primary" : ".small",
    name: `Repair labels of ${annotator}`,
  });
}

function repairNote(state, { id, annotator, suspect, relabelled, weight }) {
  const undo = act(
    state,
    `repairs/${id}/undo`,
    null,
    `The labels of ${annotator} count in full again.`,
  );
  const training = weight
    ? `Until then, each counts for ${percent(weight)} in training.`
    : "Until then, they are left out of training.";
  return callout(
    "info",
    h(
      "p",
      h("b", "Repair: "),
      `${counted(suspect, "label")} marked suspect, ${count(relabelled)} answered again. `,
      relabelled < suspect && training,
    ),
    button("Undo repair", undo, { style: ".small", name: `Undo repair of ${annotator}` }),
  );
}

function annotatorCard(state, report, repairs) {
  const { annotator, verdict, standing, answers, checks, biases } = report;
  // Someone who is flagged and works on gives labels that an earlier repair does not cover.
  const repairable =
    answers > 0 && (!repairs.length || (verdict === "flagged" && standing === "active"));
  const shares = Object.entries(SHARES).filter(([key]) => report[key]);
  const share = ([key, name]) =>
    stat(
      name,
      percent(report[key].value),
      `${interval(report[key])}, on ${count(report[key].count)}`,
    );
  const title = h(
    "h2",
    annotator,
    " ",
    badge(...VERDICTS[verdict]),
    " ",
    STANDINGS[standing] && badge(STANDINGS[standing], "warn"),
  );
  return h(
    verdict === "flagged" ? "section.card.flagged" : "section.card",
    { "aria-label": annotator },
    h(
      "header",
      title,
      h("div.actions", standingButton(state, report), repairable && repairButton(state, report)),
    ),
    h(
      "p",
      report.explanation,
      biases.length > 0 &&
        h(
          "span.muted",
          ` Biases that would look like this: ${biases.map(words).join(", ").toLowerCase()}.`,
        ),
    ),
    repairs.map((repair) => repairNote(state, repair)),
    h(
      "div.pair",
      h(
        "dl.stats.small",
        stat("Answers", count(answers), counted(checks, "check")),
        shares.map(share),
      ),
      state.session.guard && evidenceChart(report),
    ),
  );
}

export async function annotatorsTab(state) {
  const { api, path, session, annotators } = state;
  const [repairs, keys] = await Promise.all([
    api.all(`${path}/repairs`),
    api.all("/keys", { session_id: session.id }),
  ]);
  const standing = (name) =>
    repairs.filter(({ annotator, undone }) => annotator === name && !undone);
  const flaggedFirst = annotators.toSorted(
    (a, b) => (b.verdict === "flagged") - (a.verdict === "flagged"),
  );
  return [
    !session.guard &&
      callout("warn", "The guard is off in this session, so nobody is checked for bias."),
    flaggedFirst.map((report) => annotatorCard(state, report, standing(report.annotator))),
    annotators.length > 0 && h("p.muted", "The ranges are 95% intervals."),
    invitationsCard(state, keys),
  ];
}
