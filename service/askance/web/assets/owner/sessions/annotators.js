// Each annotator's evidence and the guard's verdict, with hold, release and repair.

import { button, toast } from "../../shared/actions.js";
import { h } from "../../shared/dom.js";
import { count, counted, interval, percent, words } from "../../shared/format.js";
import { badge, callout, empty, stat } from "../../shared/parts.js";
import { lineChart } from "../chart.js";
import { invitationsCard } from "./invitations.js";
import { repairButton, repairNote } from "./repairs.js";
import { suggestionsCard } from "./suggestions.js";

const VERDICTS = {
  flagged: ["Flagged", "bad"],
  no_sign: ["No sign of bias so far", "plain"],
  too_little_evidence: ["Too little evidence", "plain"],
};
const STANDINGS = { held: "On hold", blind: "Gets no suggestions" };
const SHARES = {
  check_accuracy: "Checks matched",
  follows_wrong: "Wrong suggestions followed",
  follows_drawn: "Drawn suggestions followed",
  agreement: "All suggestions followed",
};

function evidenceChart({ annotator, evidence, onset, answers }) {
  const unit = answers ? "answer" : "compared label";
  if (!evidence.length) return empty("No evidence yet", "It builds up as they meet checks.");
  const points = evidence.map(({ answers, evidence }) => ({
    x: answers,
    y: Math.min(Math.max(evidence, 0), 1.5),
  }));
  const describe = ({ x, y }) =>
    `Evidence after ${counted(x, unit)}: ${y >= 1 ? "past the alarm" : y > 0 ? `${percent(y)} of the way to the alarm` : "none"}`;
  return lineChart({
    points,
    levels: [{ value: 0, text: "None" }, { value: 1, text: "Alarm", strong: true }, { value: 1.5 }],
    marks: onset === null || !answers ? [] : [{ at: onset, text: "Likely onset" }],
    height: 190,
    axis: `Their ${unit}s`,
    describe,
    summary: `${annotator}. ${describe(points.at(-1))}.`,
  });
}

function standingButton({ api, path, refresh }, { annotator, standing }) {
  const [verb, route, done] =
    standing === "active" ? ["Hold", "hold", "is on hold"] : ["Release", "release", "can carry on"];
  async function act() {
    await api.post(`${path}/${route}`, { annotator });
    toast(`${annotator} ${done}.`);
    await refresh();
  }
  return button(verb, act, {
    style: ".small",
    name: `${verb} ${annotator}`,
    role: `standing of ${annotator}`,
  });
}

function annotatorCard(state, report, repairs) {
  const { annotator, verdict, standing, answers, imported, checks, check_bar, biases } = report;
  // Someone who is flagged and works on gives labels that an earlier repair does not cover.
  const repairable =
    answers + imported > 0 &&
    (!repairs.length || (answers > 0 && verdict === "flagged" && standing === "active"));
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
        (answers > 0 || !imported) && stat("Answers", count(answers), counted(checks, "check")),
        imported > 0 && stat("Imported labels", count(imported)),
        shares.slice(0, 1).map(share),
        check_bar > 0 && stat("Needed to pass", percent(check_bar), "of those checks"),
        shares.slice(1).map(share),
      ),
      state.session.guard && evidenceChart(report),
    ),
  );
}

function aboutChecks({ tolerance }) {
  const words =
    tolerance === null
      ? "A check is a row that has a label already: a trusted one, a colleague's answer, or the person's own from earlier. They cannot see that label. The share that they need to match is set by how well others agree on such rows, so a hard task accuses nobody."
      : `A check is a row with a trusted label, which the person cannot see. They may get up to ${percent(tolerance, 1)} of their checks wrong.`;
  return h("p.muted", words, " An alarm needs more misses than bad luck would explain.");
}

export async function annotatorsTab(state) {
  const { api, path, session, annotators, memory } = state;
  const [repairs, keys, suggestions] = await Promise.all([
    api.all(`${path}/repairs`),
    api.all("/keys", { session_id: session.id }),
    api.get(`${path}/suggestions`),
  ]);
  const standing = (name) =>
    repairs.filter(({ annotator, undone }) => annotator === name && !undone);
  // The flagged come first, but nobody changes place while the tab is open.
  const flaggedFirst = annotators.toSorted(
    (a, b) => (b.verdict === "flagged") - (a.verdict === "flagged"),
  );
  memory.order = [
    ...new Set([...(memory.order ?? []), ...flaggedFirst.map(({ annotator }) => annotator)]),
  ];
  const place = ({ annotator }) => memory.order.indexOf(annotator);
  return [
    session.guard
      ? aboutChecks(session.guard)
      : callout("warn", "The guard is off in this session, so nobody is checked for bias."),
    annotators
      .toSorted((a, b) => place(a) - place(b))
      .map((report) => annotatorCard(state, report, standing(report.annotator))),
    annotators.length > 0 && h("p.muted", "The ranges are 95% intervals."),
    suggestionsCard(suggestions),
    invitationsCard(state, keys),
  ];
}
