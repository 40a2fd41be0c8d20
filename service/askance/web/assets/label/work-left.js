// How much is left, as an annotator is told.

import { count, roughly } from "../shared/format.js";

const NEARLY_THERE = 10;

/** From a reply of `/next`: the answers to go, or null if nobody knows, and that in words. */
export function workLeft({ yours_left, budget_left, queries, has_goal, answers_needed }) {
  const affordable = (budget_left ?? Infinity) + queries.length;
  const exactly = (left) => [left, `${count(left)} to go`];
  if (!has_goal) return exactly(Math.min(yours_left, affordable));
  if (answers_needed === 0) return queries.length ? exactly(yours_left) : [0, "the goal is met"];
  if (answers_needed === null) return [null, null];
  if (affordable <= answers_needed) return exactly(affordable);
  if (answers_needed < NEARLY_THERE) return [answers_needed, "the goal is near"];
  return [answers_needed, `the goal needs about ${roughly(answers_needed)} more`];
}
