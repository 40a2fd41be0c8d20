// A session's dashboard: its heading and tabs, redrawn whenever its history grows.

import { button } from "../../shared/actions.js";
import { Problem } from "../../shared/api.js";
import { h, refill } from "../../shared/dom.js";
import { counted } from "../../shared/format.js";
import { badge, callout, heading, link, unseen, waiting } from "../../shared/parts.js";
import { embeddingStatus } from "../datasets/pretrained.js";
import { plugins } from "../plugins.js";
import { handsOff, isPointingIn, poll } from "../poll.js";
import { annotatorsTab } from "./annotators.js";
import { conflictsTab } from "./conflicts.js";
import { exportTab } from "./export.js";
import { notesTab } from "./notes.js";
import { overviewTab } from "./overview.js";
import { rowsTab } from "./rows.js";
import { settingsTab } from "./settings.js";

// A live tab is drawn again when the session changes; the others hold fields, which that would wipe.
// `draw` gives the content, or `{content, follow}` to be told of changes in place of a redraw.
// It may `preview` the top of the tab while the rest first loads.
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
  ["rows", { name: "Rows", draw: rowsTab }],
  ["notes", { name: "Notes", draw: notesTab }],
  ["export", { name: "Export", draw: exportTab, live: true }],
  ["settings", { name: "Settings", draw: settingsTab }],
]);

function status({ session, progress, certificate }) {
  if (session.paused) return badge("Paused", "warn");
  if (!progress.finished) return null;
  if (!session.goal) return badge("Finished", "good");
  return certificate?.state === "met" ? badge("Goal met", "good") : badge("Goal not met", "warn");
}

function top(state, current) {
  const { api, path, session, progress, learns, title, refresh } = state;
  const pause = button(
    session.paused ? "Resume" : "Pause",
    () => api.patch(path, { paused: !session.paused }).then(refresh),
    { role: "pause" },
  );
  const detail = [
    counted(progress.rows, "row"),
    counted(session.classes.length, "class", "classes"),
    learns ? `${title("model", session.model)} model` : "No model",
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
      [session.name, " ", status(state)],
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
    h("div.banner.below"),
    h("div.stack", waiting("Loading…")),
  ];
  const [opened, { title }] = await Promise.all([api.get(path), plugins(api)]);
  const dataset = await api.get(`/datasets/${opened.dataset_id}`);
  const embedding = embeddingStatus(api, signal, dataset, { onlyMeanwhile: true });
  const learns = dataset.columns.some(({ use }) => use === "learn");
  // `memory` is the tab's own, and lasts from one drawing to the next.
  const lasting = { api, path, dataset, learns, title, memory: {}, refresh, redraw, reload };
  let [position, turns, follow] = [null, 0, null];

  async function drawHead(session) {
    // Reading it brings the goal up to date with added rows, so it comes before the progress.
    const certificate = session.goal && (await api.get(`${path}/certificate`));
    const [progress, annotators] = await Promise.all([
      api.get(`${path}/progress`),
      api.all(`${path}/annotators`),
    ]);
    const state = { ...lasting, session, certificate, progress, annotators };
    await handsOff();
    refill(head, top(state, current));
    return state;
  }

  /** Unless the owner `asked` for it, nothing moves while they are about to press a button. */
  async function drawBody(state, asked) {
    const mustWait = () => !asked && isPointingIn(body);
    if (mustWait()) return;
    const turn = (turns += 1);
    const preview = (top) => position === null && refill(body, top, waiting("Loading…"));
    const drawn = await tab.draw(state, preview);
    await handsOff();
    if (turn !== turns || mustWait()) return;
    refill(body, drawn.content ?? drawn);
    [position, follow] = [state.session.position, drawn.follow];
  }

  async function update(session, asked) {
    const state = await drawHead(session);
    if (position === null || (tab.live && !follow)) return drawBody(state, asked);
    follow?.(state);
    position = session.position;
  }

  async function refresh() {
    await update(await api.get(path), true);
  }

  async function redraw() {
    await drawBody(await drawHead(await api.get(path)), true);
  }

  // The curve and the matrix can cost a fit, so they are fetched only after something happened.
  async function refreshIfMoved() {
    const session = await api.get(path);
    if (session.position !== position) await update(session, false);
  }

  const first = await drawHead(opened);
  drawBody(first, true)
    .catch((error) => refill(body, callout("bad", error.message)))
    .then(() => poll(signal, banner, refreshIfMoved));
  return [`${tab.name} · ${first.session.name}`, head, embedding, body, banner];
}
