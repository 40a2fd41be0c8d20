// How well annotators agree.

import { h } from "../../shared/dom.js";
import { count, NONE, percent } from "../../shared/format.js";
import { card, stat, table } from "../../shared/parts.js";

const MEASURES = {
  nominal: ["Krippendorff's alpha", "Cohen's kappa"],
  ordinal: ["Krippendorff's ordinal alpha", "Quadratically weighted kappa"],
};

const coefficient = (value) => value?.toFixed(2) ?? NONE;

export function agreementCard({ rows, agreement, alpha, pairs, level }) {
  const [alphaName, kappaName] = MEASURES[level];
  const line = (pair) => [
    pair.annotators.join(" and "),
    count(pair.rows),
    percent(pair.agreement),
    coefficient(pair.kappa),
  ];
  return card(
    "Agreement",
    h(
      "dl.stats",
      stat("Rows with several answers", count(rows)),
      stat("Agreement", percent(agreement)),
      stat(alphaName, coefficient(alpha), "1 is full agreement, 0 is chance"),
    ),
    pairs.length > 0 &&
      table("Agreement by pair", ["Pair", "Rows", "Agreement", kappaName], pairs.map(line), 1),
    level === "ordinal" &&
      h(
        "p.muted",
        "The classes are ordered, so alpha and kappa count a near miss as less than a far one.",
      ),
  );
}
