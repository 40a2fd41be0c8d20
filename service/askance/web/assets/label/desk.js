// The labelling loop: ask, answer, undo. An answer stays in this browser until the service has it.

import { fill, h } from "../shared/dom.js";
import { callout } from "../shared/parts.js";
import { courier } from "./courier.js";
import { DeskView } from "./desk-view.js";
import { openEarlier } from "./earlier.js";
import { openGuide } from "./guide.js";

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
  const view = new DeskView(guide, annotator, dashboard, {
    choose: (label) => answer(label, verdict(query, label)),
    skip: () => answer(null, { skip: true }),
    undo: () => step(undo),
    guide: async () => openGuide(await api.get(`${path}/guide`)),
    earlier: () => openEarlier({ api, path, guide: view.guide, annotator, onRevised }),
  });
  const deliver = courier(api, view.banner);
  const ask = () => deliver(`${path}/next`, { annotator }, "The next row has not arrived.");
  const warn = (title, error) =>
    fill(view.banner, callout("bad", h("p", h("b", title), ` ${error.message}`)));

  /** Do one thing that ends in a reply of `/next`, with the controls shut meanwhile. */
  async function step(work) {
    clearTimeout(idle);
    view.gate.shut();
    try {
      const next = await work();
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

  function answer(label, choice) {
    const seconds = Math.round(performance.now() - shownAt) / 1000;
    const body = { ...choice, seconds, note: view.note.value.trim() || null, next: true };
    const given = { id: query.id, row: query.row_id, label, body };
    kept.unsent.set(given);
    view.note.readOnly = true;
    step(() => send(given));
  }

  async function send(given) {
    fill(view.banner);
    try {
      const receipt = await deliver(
        `/queries/${given.id}/answer`,
        given.body,
        `${described(given)} is not saved yet.`,
      );
      const others = recent().filter(({ id }) => id !== receipt.query_id);
      kept.recent.set(
        [...others, { ...given, id: receipt.query_id, label: receipt.label }].slice(-UNDO_DEPTH),
      );
      kept.unsent.clear();
      return receipt.next ?? ask();
    } catch (error) {
      warn(`${described(given)} was not saved.`, error);
      // Under a new invitation for the same name, it can still be sent.
      if (error.status !== 401) kept.unsent.clear();
      return ask();
    }
  }

  async function undo() {
    const last = recent().at(-1);
    fill(view.banner);
    const undone = deliver(
      `/queries/${last.id}/undo`,
      { ask_again: true },
      `${described(last)} is not undone yet.`,
    );
    const receipt = await undone.catch(
      (error) => void warn(`${described(last)} was not undone.`, error),
    );
    kept.recent.set(recent().filter(({ id }) => id !== last.id));
    const next = receipt?.next ?? (await ask());
    if (next.queries[0]?.row_id === last.row) next.queries[0].note ??= last.body.note;
    return next;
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
