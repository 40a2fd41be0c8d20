// A goal and its certificate, in words.

import { counted, exactPercent, interval, percent } from "../../shared/format.js";

/** As in "at most 5% of the labels wrong". */
export function goalText({ error, misses }) {
  const finds = Object.entries(misses).map(
    ([name, missed]) => `at least ${exactPercent(1 - missed)} of the “${name}” rows found`,
  );
  const parts = error ? [`at most ${exactPercent(error)} of the labels wrong`, ...finds] : finds;
  return new Intl.ListFormat("en-GB").format(parts);
}

/** A bound is rounded to the safe side. */
export const roundedUp = (bound) => Math.ceil(Number((1000 * bound).toFixed(6))) / 1000;

export const disagreement = ({ disagreement: found }) =>
  found
    ? `Two answers to one row differed on ${percent(found.value)} of ${counted(found.count, "row")} (95% interval: ${interval(found)}).`
    : "No row was answered twice, so people's own disagreement is unknown.";
