// What the annotator sees: the row, the suggestion, the classes and the progress.

import { button, whileBusy } from "../shared/actions.js";
import { fill, h, showPage } from "../shared/dom.js";
import { count, percent } from "../shared/format.js";
import { link, meter, waiting, wrapping } from "../shared/parts.js";
import { rowView } from "../shared/row.js";
import { classButtons, classSearch, DIGIT_KEYS, numbered } from "./choices.js";
import { Gate } from "./gate.js";
import { NoteBox } from "./note.js";
import { keyCap, listenForShortcuts } from "./shortcuts.js";
import { whyStopped } from "./stops.js";
import { workLeft } from "./work-left.js";

const LETTER_KEYS = { agree: "A", skip: "S", undo: "U", note: "N", zoom: "Z", guide: "?" };
// Letters and arrows belong to the type-ahead where there is one. It has no key for agreeing,
// since a correction could not match that.
const SEARCH_KEYS = { skip: ">", undo: "<", note: "+", zoom: "*", guide: "?" };

/** A sign that occurs in a class's name is left for typing that name. */
const searchKeys = (classes) =>
  Object.fromEntries(
    Object.entries(SEARCH_KEYS).filter(([, key]) => !classes.some((name) => name.includes(key))),
  );

const keyed = (text, key, attributes) =>
  h("button", { "aria-keyshortcuts": key, ...attributes }, key && keyCap(key), text);

export class DeskView {
  banner = h("div.banner");
  note = new NoteBox(() => this.restFocus());
  #title = h("h1");
  #aids = h("div.actions");
  #progress = h("div.progress");
  #row = h("section.card.subject", { "aria-label": "Row" }, waiting("Choosing a row…"));
  #suggestion = h("div");
  #classes = h("div");
  #tools = h("div.actions");
  #panel = h(
    "section.card.panel",
    { "aria-label": "Your answer", tabindex: -1, hidden: true },
    this.#suggestion,
    this.#classes,
    this.#tools,
    this.note.element,
  );
  #lastText = h("span");
  #last = h("div.last", { hidden: true });
  #spoken = h("p.unseen", { role: "status" });
  #actions;
  #picker;
  #keys;
  #guide;
  #stop;

  /** `actions` are `choose(label)`, `skip`, `undo`, `guide` and `earlier`. */
  constructor(guide, annotator, dashboard, actions) {
    const desk = h(
      "div.desk",
      { onmousedown: (event) => this.#keepFocusOffAnswers(event) },
      h("header", h("div", this.#title, this.#progress), this.#aids),
      this.banner,
      h("div.columns", this.#row, h("div.side", this.#panel, this.#last)),
      this.#spoken,
    );
    this.gate = new Gate(desk);
    const gated = (action) =>
      this.gate.guard((...given) => {
        this.restFocus();
        action(...given);
      });
    const { choose, skip, undo } = actions;
    this.#actions = { ...actions, choose: gated(choose), skip: gated(skip), undo: gated(undo) };
    this.showGuide(guide);
    listenForShortcuts(desk);
    fill(
      document.getElementById("bar"),
      h("span.who", annotator),
      dashboard && link(dashboard, "Dashboard"),
    );
    showPage(guide.name, desk);
  }

  /** Show a reply of `/next`, and the answer that can be undone. */
  show(next, last) {
    const [query] = next.queries;
    this.showProgress(next);
    this.showLast(next.reason !== "annotator_held" && last);
    this.#panel.hidden = !query;
    if (query) this.#showQuery(query);
    else this.#showStop(...whyStopped(next));
    this.gate.openAfterGlance();
  }

  showLast(last) {
    this.#last.hidden = !last;
    if (last)
      fill(
        this.#lastText,
        last.label === null
          ? `Skipped row ${last.row}`
          : [`Saved row ${last.row} as `, h("b", last.label)],
      );
  }

  /** The service refused to go on. */
  showEnd(error) {
    this.#panel.hidden = this.#last.hidden = true;
    const revoked = "Your key no longer works. Ask the session's owner for a new link.";
    this.#showStop("Labelling has stopped", error.status === 401 ? revoked : error.message);
  }

  /** Build the controls for a guide's classes. */
  showGuide(guide) {
    const few = guide.classes.length <= DIGIT_KEYS.length;
    const definitions = new Map(Object.entries(guide.definitions));
    const [actions, keys] = [this.#actions, few ? LETTER_KEYS : searchKeys(guide.classes)];
    [this.#guide, this.#keys] = [guide, keys];
    this.#picker = (few ? classButtons : classSearch)(
      guide.classes,
      (name) => definitions.get(name),
      actions.choose,
    );
    const help = keyed("Guide", keys.guide, { onclick: () => whileBusy(help, actions.guide) });
    fill(this.#title, guide.name);
    fill(this.#aids, help, button("Your answers", actions.earlier));
    fill(this.#classes, h("h2", "Which class is it?"), this.#picker.element);
    fill(
      this.#last,
      this.#lastText,
      keyed("Undo", keys.undo, { "data-gated": true, onclick: actions.undo }),
    );
    fill(
      this.#tools,
      keyed("Skip", keys.skip, { "data-gated": true, onclick: actions.skip }),
      keyed("Note", keys.note, { onclick: () => this.note.open() }),
    );
  }

  showProgress(next) {
    const { answers } = next;
    const [left, words] = workLeft(next);
    fill(
      this.#progress,
      left !== null && meter("Progress", answers, answers + left),
      h("span", `${count(answers)} answered`, words && ` · ${words}`),
    );
  }

  /** Put the focus where Space and Enter answer nothing. */
  restFocus() {
    // On a touch screen the search box would bring up a keyboard that covers the row.
    const search = matchMedia("(hover: hover)").matches && this.#classes.querySelector("input");
    (search || this.#panel).focus({ preventScroll: true });
  }

  /** A button that kept the focus after a click would take the next Space as an answer. */
  #keepFocusOffAnswers(event) {
    if (!event.target.closest("[data-gated]")) return;
    event.preventDefault();
    this.restFocus();
  }

  #showQuery(query) {
    const name = `Row ${query.row_name}`;
    this.#stop = null;
    fill(this.#row, h("h2", name), rowView(query.values, this.#guide, this.#keys.zoom));
    fill(this.#suggestion, this.#suggestionFor(query));
    fill(
      this.#spoken,
      `${name}. ${query.suggestion === null ? "No suggestion" : `Suggestion: ${query.suggestion}`}.`,
    );
    this.note.showFor(query);
    this.#picker.reset();
    this.restFocus();
    scrollTo(0, 0);
  }

  #suggestionFor({ suggestion, confidence }) {
    if (suggestion === null)
      return h(
        "div.suggestion.none",
        h("div", h("small", "No suggestion"), h("span", "Use your own judgement.")),
      );
    const { classes } = this.#guide;
    const number =
      !this.#keys.agree && numbered(classes) && keyCap(String(classes.indexOf(suggestion) + 1));
    const sureness = confidence === null ? "" : ` · ${percent(confidence)} sure`;
    return h(
      "div.suggestion",
      h("div", h("small", `Suggestion${sureness}`), h("strong", number, wrapping(suggestion))),
      keyed("Agree", this.#keys.agree, {
        "data-gated": true,
        onclick: () => this.#actions.choose(suggestion),
      }),
    );
  }

  #showStop(title, ...lines) {
    // The page asks again and again, and a screen reader should say this once.
    const stop = [title, ...lines].join();
    if (stop === this.#stop) return;
    this.#stop = stop;
    fill(
      this.#row,
      h(
        "div.stop",
        h("h2", title),
        lines.filter(Boolean).map((line) => h("p", line)),
      ),
    );
    fill(this.#spoken, `${title}. ${lines[0]}`);
  }
}
