// Taking the work out: the labelled table, the model and the curve.

import { h } from "../../shared/dom.js";
import { count, counted } from "../../shared/format.js";
import { callout, card, link } from "../../shared/parts.js";
import { FORMATS, downloadButton } from "../download.js";
import { NOTHING_TO_LEARN } from "./choices.js";
import { disagreement } from "./goal-words.js";
import { reportButton } from "./results.js";

function conflictWarning(path, conflicts) {
  const words = `${counted(conflicts, "row has", "rows have")} answers that differ. Until you settle such a row, the export gives it the label that stands for now, and marks it as disputed.`;
  return callout("warn", h("p", words), link(`#${path}/conflicts`, "Settle conflicts", ".small"));
}

/** Whose the labels are, and what is known of their errors. */
function assurance({ path, dataset, progress, certificate, learns }) {
  const labelled = `${count(progress.labelled)} of ${counted(progress.rows, "row has", "rows have")} a label`;
  if (certificate?.state === "met") {
    const whose = `The model gave ${count(certificate.by_model)} of the labels, and their source column says “model”.`;
    return callout(
      "good",
      h("p", h("b", certificate.note), ` ${whose} ${disagreement(certificate)}`),
    );
  }
  const hasGaps = progress.labelled < progress.rows;
  const lines = [
    certificate
      ? "The goal is not met, so there is no bound on wrong labels yet."
      : "This session has no goal, so there is no bound on wrong labels.",
    hasGaps && dataset.labelled === dataset.rows && " The other rows keep the file's label.",
    hasGaps && learns && " The model's guesses are in the prediction column only.",
  ];
  return callout(
    certificate ? "warn" : "info",
    h("p", h("b", `${labelled}.`), " ", lines),
    certificate && link(`#${path}`, "See what is left", ".small"),
  );
}

export function exportTab(state) {
  const { api, path, session, progress, learns } = state;
  const offer = (text, ending, route, format, more) =>
    downloadButton(api, text, `${session.name}${ending}`, `${path}/${route}`, { format, ...more });
  const section = (title, about, ...buttons) =>
    card(title, h("p.muted", about), h("div.actions", buttons));
  const modelAndCurve = () =>
    h(
      "div.pair",
      section(
        "The model",
        "Predicts from raw rows, with scikit-learn and skops alone.",
        offer("Model file", ".skops", "model"),
      ),
      section(
        "The curve",
        "For a report or your own analysis.",
        offer("Figure (SVG)", "-curve.svg", "curve", "svg"),
        offer("Points (CSV)", "-curve.csv", "curve", "csv"),
      ),
    );
  return [
    assurance(state),
    progress.conflicts > 0 && conflictWarning(path, progress.conflicts),
    section(
      "Your table, labelled",
      [
        "Every row and column, your file's own labels included. Each row has its label, where that came from, whether it is suspect or disputed, and every answer and note.",
        learns && " The model's prediction is there too, if it can give one.",
      ],
      Object.entries(FORMATS).map(([format, name]) =>
        offer(name, `-labelled.${format}`, "export", format, { wait: false }),
      ),
    ),
    section(
      "The report",
      "One page to print, attach to a paper or hand to a client: the data, the method, who did what, and every figure with its limits. It names the annotators, and holds none of your rows.",
      reportButton(state),
    ),
    learns ? modelAndCurve() : section("No model or curve", NOTHING_TO_LEARN),
  ];
}
