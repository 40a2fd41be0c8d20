// The list of sessions. With none yet, it is the place to start one.

import { h } from "../../shared/dom.js";
import { count, moment } from "../../shared/format.js";
import { badge, heading, link, table, unseen } from "../../shared/parts.js";
import { newestFirst } from "../datasets/pages.js";
import { startPage } from "../start.js";

export async function sessionsPage(context) {
  const sessions = newestFirst(await context.api.all("/sessions"));
  if (!sessions.length) return startPage(context, "Welcome to Askance");
  const line = ({ id, name, paused, created_at, classes, answers, budget }) => [
    [h("a", { href: `#/sessions/${id}` }, name), " ", paused && badge("Paused", "warn")],
    moment(created_at),
    count(classes.length),
    budget === null ? count(answers) : `${count(answers)} of ${count(budget)}`,
    h("a.button.small", { href: `label#session=${id}`, "aria-label": `Label ${name}` }, "Label"),
  ];
  return [
    "Sessions",
    heading(
      "Sessions",
      "Each session labels, checks or learns from one dataset.",
      link("#/sessions/new", "New session", ".primary"),
    ),
    h(
      "section.card.list",
      table(
        "Sessions",
        ["Session", "Started", "Classes", "Answers", unseen("Label")],
        sessions.map(line),
        2,
      ),
    ),
  ];
}
