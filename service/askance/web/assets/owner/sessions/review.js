// How a review of the file's labels stands: what it has found, and whether to go on.

import { button, toast } from "../../shared/actions.js";
import { askTo } from "../../shared/dialogs.js";
import { h } from "../../shared/dom.js";
import { count, counted, NONE, percent } from "../../shared/format.js";
import { field, wholeNumber } from "../../shared/forms.js";
import { callout, card, link, stat } from "../../shared/parts.js";

const TONES = { go_on: "info", stop: "good", unsure: "warn" };

function orderSample({ api, path, refresh }) {
  const size = wholeNumber({ value: 300, required: true });
  async function save() {
    await api.post(`${path}/review/sample`, { count: size.valueAsNumber });
    toast("The sample is drawn.");
    await refresh();
  }
  const why = h(
    "p",
    "The next rows are drawn by lot from the unread labels and shown with no suggestion. A larger sample gives a narrower interval. It replaces any earlier one.",
  );
  askTo({ title: "Measure what is left", verb: "Draw it", save }, why, field("How many rows", size));
}

function leftStat({ mistakes_left: left, sample, labels, read }) {
  if (left) {
    const range = `95% interval: ${count(left.low)} to ${count(left.high)}`;
    return stat("Mistakes left", count(left.value), range);
  }
  const why = sample?.waiting
    ? `${counted(sample.waiting, "sampled row")} to go`
    : "Needs a random sample";
  return stat("Mistakes left", NONE, read < labels ? why : "No label is unread");
}

export function reviewCard(state, review) {
  const { labels, looks, read, changed, recent_yield: recent, sample, mistakes_left } = review;
  const { budget } = state.progress;
  return card(
    [
      "Review",
      read < labels && button("Measure what is left", () => orderSample(state), { style: ".small" }),
    ],
    h(
      "dl.stats",
      stat(
        "Looks",
        count(looks),
        `${count(read)} of ${counted(labels, "label")} read${budget === null ? "" : ` · budget ${count(budget)}`}`,
      ),
      stat("Labels changed", count(changed)),
      stat(
        "Recent yield",
        percent(recent?.value),
        recent && `differed from the file, of ${counted(recent.count, "look")}`,
      ),
      leftStat(review),
    ),
    callout(
      TONES[review.advice],
      h("p", review.note),
      changed > 0 && link(`#${state.path}/conflicts`, "See the changes", ".small"),
    ),
    mistakes_left &&
      h(
        "p.muted",
        `Of ${counted(sample.read, "label")} drawn by lot and read with no suggestion, ${count(sample.differing)} differed from the answer. The figure is for the ${counted(mistakes_left.among, "label")} still unread, and a reviewer's own slips count in it.`,
      ),
  );
}
