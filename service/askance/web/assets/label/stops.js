// What an annotator is told when there is no row for them.

import { counted } from "../shared/format.js";

const INTERRUPTED = {
  paused: ["This session is paused", "The next row will appear here when its owner resumes it."],
  annotator_held: [
    "Your labelling is on hold",
    "Your answers are kept, and cannot be changed meanwhile. The session's owner can let you carry on.",
  ],
};
const FINISHED = {
  pool_empty: ["All done", "This session needs no more answers. Thank you."],
  goal_met: ["All done", "The goal is met, and every row has a label. Thank you."],
  budget_spent: ["All done", "This session has all the answers that it asked for. Thank you."],
};
const WAITING = [
  "Waiting for a row",
  "The remaining rows are with other people. If one comes free, it will appear here.",
];
const NONE_FOR_YOU = [
  "No more rows for you",
  "Thank you. The session still needs answers from other people. If a row comes up for you, it will appear here.",
];
const NONE_FOR_THE_GOAL = [
  "No more rows for you",
  "Thank you. The goal is not met yet, and the session's owner can see what it needs. If a row comes up for you, it will appear here.",
];

/** A title and lines, for a reply of `/next` that has no query. */
export function whyStopped({ reason, finished, remaining, has_goal }) {
  if (has_goal && reason === "pool_empty") return NONE_FOR_THE_GOAL;
  const unfinished = reason === "pool_empty" ? NONE_FOR_YOU : WAITING;
  const isOver = finished || reason === "goal_met";
  return [
    ...(INTERRUPTED[reason] ?? ((isOver && FINISHED[reason]) || unfinished)),
    remaining > 0 && !has_goal && `${counted(remaining, "row has", "rows have")} no label yet.`,
  ];
}
