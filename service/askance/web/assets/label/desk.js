// The labelling loop: ask, answer, undo. An answer stays in this browser until the service has it.

import { closed } from "../shared/dialogs.js";
import { fill, h } from "../shared/dom.js";
import { callout } from "../shared/parts.js";
import { courier } from "./courier.js";
import { DeskView } from "./desk-view.js";
import { openEarlier } from "./earlier.js";
import { announceChanges, openGuide } from "./guide.js";

const UNDO_DEPTH = 50;
const IDLE_SECONDS = 10;

/** What to send for a chosen class. The server stores the suggestion that was on screen. */
function verdict(query, label) {
  if (query.suggestion === null || query.state === "awaiting_label") return { label };
  return label === query.suggestion ? { agree: true } : { agree: false, label };
}

const described = ({ row, label }) =>
  label === null ? `Your skip of row ${row}` : `Your answer “${label}” for row ${row}`;

/** `kept` is this annotator's storage; `dashboard` is an address, for the owner only. */
export function openDesk({ api, path, guide, annotator, kept, dashboard }) {
  let query, shownAt, idle;
  const recent = () => kept.recent.get() ?? [];
  const readAside = (open) => async () => {
    closed(await open(await api.get(`${path}/guide`))).then(() => view.restFocus());
  };
  const view = new DeskView(guide, annotator, dashboard, {
    choose: (label) => answer(label, verdict(query, label)),
    skip: () => answer(null, { skip: true }),
    undo: () => step(undo),
    guide: readAside(openGuide),
    earlier: readAside((guide) => openEarlier({ api, path, guide, annotator, onRevised })),
  });
  const { get, post } = courier(api, view.banner);
  const ask = () => post(`${path}/next`, { annotator }, "The next row has not arrived.");
  const askAgain = ({ id }, trouble) => post(`/queries/${id}/undo`, { ask_again: true }, trouble);
  const warn = (title, error) =>
    fill(view.banner, callout("bad", h("p", h("b", title), ` ${error.message}`)));

  /**
   * Do one thing that ends in a reply of `/next`, with the controls shut meanwhile.
   * `given` is the answer that it sends for the row on screen, if any.
   */
  async function step(work, given) {
    clearTimeout(idle);
    view.gate.shut();
    try {
      let next = await work();
      if (next.queries.length && next.guide_version !== guide.version) next = await rebrief();
      if (given) next = await withLateNote(given, next);
      await view.note.left();
      [query, shownAt] = [next.queries[0], performance.now()];
      view.show(next, recent().at(-1));
      if (!query)
        idle = setTimeout(
          () => step(ask),
          1000 * Math.min(next.retry_after ?? IDLE_SECONDS, IDLE_SECONDS),
        );
    } catch (error) {
      view.showEnd(error);
    }
  }

  /** No key takes on a new meaning until the annotator has read what changed. */
  async function rebrief() {
    const before = guide;
    guide = await get(`${path}/guide`, "The new guide has not arrived.");
    await view.note.left();
    await announceChanges(before, guide, kept);
    view.showGuide(guide);
    view.gate.shut();
    return ask();
  }

  function answer(label, choice) {
    const seconds = Math.round(performance.now() - shownAt) / 1000;
    const body = { ...choice, seconds, note: view.note.text || null, next: true };
    const given = { id: query.id, row: query.row_name, label, body };
    kept.unsent.set(given);
    step(() => send(given), given);
  }

  async function send(given) {
    fill(view.banner);
    try {
      const receipt = await post(
        `/queries/${given.id}/answer`,
        given.body,
        `${described(given)} is not saved yet.`,
      );
      const others = recent().filter(({ id }) => id !== receipt.query_id);
      const saved = { id: receipt.query_id, row: given.row, label: receipt.label };
      kept.recent.set([...others, saved].slice(-UNDO_DEPTH));
      kept.unsent.clear();
      return receipt.next ?? ask();
    } catch (error) {
      // Only the next row failed. The same answer without `next` gets its receipt.
      if (error.pluginFailed && given.body.next)
        return send({ ...given, body: { ...given.body, next: false } });
      warn(`${described(given)} was not saved.`, error);
      // Under a new invitation for the same name, it can still be sent.
      if (error.status !== 401) kept.unsent.clear();
      return ask();
    }
  }

  /** A note typed while the answer was on its way belongs to that answer, and the next row waits. */
  async function withLateNote(given, next) {
    view.showProgress(next);
    view.showLast(recent().at(-1));
    await view.note.left();
    const [note, saved] = [view.note.text, recent().at(-1)];
    if (note === (given.body.note ?? "") || saved?.id !== given.id) return next;
    const trouble = `Your note for row ${given.row} is not saved yet.`;
    const noted = { ...given, body: { ...given.body, note } };
    try {
      if (saved.label !== null) {
        await post(`/queries/${given.id}/revise`, { label: saved.label, note }, trouble);
        return withLateNote(noted, next);
      }
      // A skip cannot be revised, so it is given again.
      const { id } = (await askAgain(given, trouble)).next.queries[0];
      kept.recent.set(recent().slice(0, -1));
      return withLateNote({ ...noted, id }, await send({ ...noted, id }));
    } catch (error) {
      warn(`Your note “${note}” for row ${given.row} was not saved.`, error);
      return next;
    }
  }

  async function undo() {
    const last = recent().at(-1);
    fill(view.banner);
    try {
      const { next } = await askAgain(last, `${described(last)} is not undone yet.`);
      kept.recent.set(recent().filter(({ id }) => id !== last.id));
      return next;
    } catch (error) {
      // It stays the last answer, so that another press cannot reach the one before.
      warn(`${described(last)} was not undone.`, error);
      return ask();
    }
  }

  function onRevised(id, label) {
    kept.recent.set(recent().map((given) => (given.id === id ? { ...given, label } : given)));
    view.showLast(recent().at(-1));
  }

  addEventListener(
    "beforeunload",
    (event) =>
      view.banner.querySelector(".retrying") && kept.unsent.get() && event.preventDefault(),
  );
  step(kept.unsent.get() ? () => send(kept.unsent.get()) : ask);
}
