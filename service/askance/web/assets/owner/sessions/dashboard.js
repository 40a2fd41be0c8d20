// A session's dashboard: its heading and tabs, redrawn whenever its history grows.

import { button } from "../../shared/actions.js";
import { Problem } from "../../shared/api.js";
import { h, refill } from "../../shared/dom.js";
import { counted } from "../../shared/format.js";
import { badge, callout, heading, link, unseen, waiting } from "../../shared/parts.js";
import { handsOff, poll } from "../poll.js";
import { annotatorsTab } from "./annotators.js";
import { MODELS } from "./choices.js";
import { conflictsTab } from "./conflicts.js";
import { exportTab } from "./export.js";
import { overviewTab } from "./overview.js";
import { settingsTab } from "./settings.js";

// A tab that is not live holds forms, which a redraw would wipe.
const TABS = new Map([
  ["overview", { name: "Overview", draw: overviewTab, live: true }],
  [
    "annotators",
    {
      name: "Annotators",
      draw: annotatorsTab,
      live: true,
      alerts: ({ annotators }) => annotators.filter(({ verdict }) => verdict === "flagged").length,
    },
  ],
  [
    "conflicts",
    {
      name: "Conflicts",
      draw: conflictsTab,
      live: true,
      alerts: ({ progress }) => progress.conflicts,
    },
  ],
  ["export", { name: "Export", draw: exportTab }],
  ["settings", { name: "Settings", draw: settingsTab }],
]);

function top(state, current) {
  const { api, path, session, progress, refresh } = state;
  const status = session.paused
    ? badge("Paused", "warn")
    : progress.finished && badge("Finished", "good");
  const pause = button(
    session.paused ? "Resume" : "Pause",
    () => api.patch(path, { paused: !session.paused }).then(refresh),
    { role: "pause" },
  );
  const detail = [
    counted(progress.rows, "row"),
    counted(session.classes.length, "class", "classes"),
    `${MODELS[session.model]} model`,
  ].join(" · ");
  function tab([key, { name, alerts }]) {
    const number = alerts?.(state);
    return h(
      "a",
      { href: `#${path}/${key}`, "aria-current": key === current && "page" },
      name,
      number > 0 && badge([number, unseen(" to look at")], "bad"),
    );
  }
  return [
    heading(
      [session.name, " ", status],
      detail,
      pause,
      link(`label#session=${session.id}`, "Label rows", ".primary"),
    ),
    h("nav.tabs", { "aria-label": "Session" }, [...TABS].map(tab)),
  ];
}

export async function sessionPage({ api, signal, reload }, id, current = "overview") {
  const tab = TABS.get(current);
  if (!tab) throw new Problem(404, "A session has no such tab.");
  const path = `/sessions/${id}`;
  const [head, banner, body] = [
    h("div.stack"),
    h("div.banner"),
    h("div.stack", waiting("Loading…")),
  ];
  let [position, turns] = [null, 0];

  async function drawHead(session) {
    const [progress, annotators] = await Promise.all([
      api.get(`${path}/progress`),
      api.all(`${path}/annotators`),
    ]);
    const state = { api, path, session, progress, annotators, refresh, reload };
    await handsOff();
    refill(head, top(state, current));
    return state;
  }

  async function drawBody(state) {
    const turn = (turns += 1);
    const content = await tab.draw(state);
    await handsOff();
    if (turn === turns) refill(body, content);
  }

  async function update(session) {
    const state = await drawHead(session);
    if (tab.live || position === null) await drawBody(state);
    position = session.position;
  }

  async function refresh() {
    await update(await api.get(path));
  }

  // The curve and the matrix can cost a fit, so they are fetched only after something happened.
  async function refreshIfMoved() {
    const session = await api.get(path);
    if (session.position !== position) await update(session);
  }

  const first = await drawHead(await api.get(path));
  drawBody(first)
    .then(
      () => (position = first.session.position),
      (error) => refill(body, callout("bad", error.message)),
    )
    .then(() => poll(signal, banner, refreshIfMoved));
  return [`${tab.name} · ${first.session.name}`, head, banner, body];
}
