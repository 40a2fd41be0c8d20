// What the annotator sees: the row, the suggestion, the classes and the progress.

import { button, whileBusy } from "../shared/actions.js";
import { fill, h, showPage } from "../shared/dom.js";
import { count, counted, percent } from "../shared/format.js";
import { field } from "../shared/forms.js";
import { link, meter, waiting, wrapping } from "../shared/parts.js";
import { rowView } from "../shared/row.js";
import { classButtons, classSearch, DIGIT_KEYS, numbered } from "./choices.js";
import { Gate } from "./gate.js";
import { keyCap, listenForShortcuts } from "./shortcuts.js";

// Letters belong to the type-ahead where there is one. It has no key for agreeing, since a
// correction could not match that.
const LETTER_KEYS = { agree: "A", skip: "S", undo: "U", note: "N" };
const SEARCH_KEYS = { skip: "ArrowRight", undo: "ArrowLeft", note: "+" };

const STOPS = {
  pool_empty: ["All done", "There are no more rows for you. Thank you."],
  budget_spent: ["All done", "This session has all the answers that it asked for. Thank you."],
  all_leased: [
    "Waiting for a row",
    "The remaining rows are with other people. If one comes free, it will appear here.",
  ],
  paused: ["This session is paused", "The next row will appear here when its owner resumes it."],
  annotator_held: [
    "Your labelling is on hold",
    "Your answers are kept. The session's owner can let you carry on.",
  ],
};

const keyed = (text, key, attributes) =>
  h("button", { "aria-keyshortcuts": key, ...attributes }, key && keyCap(key), text);

export class DeskView {
  banner = h("div.banner");
  note = h("textarea", { rows: 2, onkeydown: (event) => this.#leaveNote(event) });
  #noteField = field("Note", this.note, "Saved with your answer. Enter leaves the note.");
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
    this.#noteField,
  );
  #lastText = h("span");
  #last = h("div.last", { hidden: true });
  #spoken = h("p.unseen", { role: "status" });
  #actions;
  #picker;
  #undo;
  #keys;
  #shown = {};

  /** `actions` are `choose(label)`, `skip`, `undo`, `guide` and `earlier`. */
  constructor(guide, annotator, dashboard, actions) {
    this.guide = guide;
    const help = keyed("Guide", "?", { onclick: () => whileBusy(help, actions.guide) });
    const desk = h(
      "div.desk",
      h(
        "header",
        h("div", h("h1", guide.name), this.#progress),
        h("div.actions", help, button("Your answers", actions.earlier)),
      ),
      this.banner,
      h("div.columns", this.#row, h("div.side", this.#panel, this.#last)),
      this.#spoken,
    );
    this.gate = new Gate(desk);
    this.#actions = Object.fromEntries(
      ["choose", "skip", "undo"].map((name) => [name, this.gate.guard(actions[name])]),
    );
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
    const [changed, reclassed] = [
      this.#differs("query", query?.id ?? next.reason),
      this.#differs("classes", next.classes),
    ];
    if (reclassed) this.#buildControls(next.classes);
    this.#showProgress(next);
    this.showLast(last);
    this.#panel.hidden = !query;
    if (query) this.#showQuery(query, changed);
    else if (changed)
      this.#showStop(
        ...STOPS[next.reason],
        next.remaining > 0 && `${counted(next.remaining, "row has", "rows have")} no label yet.`,
      );
    this.gate.openAfterGlance();
  }

  showLast(last) {
    this.#last.hidden = !last;
    this.#undo.disabled = !last;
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

  #differs(name, value) {
    const before = this.#shown[name];
    this.#shown[name] = JSON.stringify(value);
    return before !== this.#shown[name];
  }

  #buildControls(classes) {
    const few = classes.length <= DIGIT_KEYS.length;
    const definitions = new Map(Object.entries(this.guide.definitions));
    this.guide = { ...this.guide, classes };
    this.#keys = few ? LETTER_KEYS : SEARCH_KEYS;
    this.#picker = (few ? classButtons : classSearch)(
      classes,
      (name) => definitions.get(name),
      this.#actions.choose,
    );
    this.#undo = keyed("Undo", this.#keys.undo, {
      "data-gated": true,
      onclick: this.#actions.undo,
    });
    fill(this.#classes, h("h2", "Which class is it?"), this.#picker.element);
    fill(this.#last, this.#lastText, this.#undo);
    fill(
      this.#tools,
      keyed("Skip", this.#keys.skip, { "data-gated": true, onclick: this.#actions.skip }),
      keyed("Note", this.#keys.note, { onclick: () => this.#openNote() }),
    );
  }

  #showProgress({ answers, remaining, budget_left: budget, queries }) {
    const left = Math.min(remaining, budget === null ? Infinity : budget + queries.length);
    fill(
      this.#progress,
      meter("Progress", answers, answers + left),
      h("span", `${count(answers)} answered · ${count(left)} to go`),
    );
  }

  #showQuery(query, changed) {
    const agreeing = this.#suggestion.contains(document.activeElement);
    fill(this.#row, h("h2", `Row ${query.row_id}`), rowView(query.values, this.guide));
    fill(this.#suggestion, this.#suggestionFor(query));
    fill(
      this.#spoken,
      `Row ${query.row_id}. ${query.suggestion === null ? "No suggestion" : `Suggestion: ${query.suggestion}`}.`,
    );
    this.note.readOnly = false;
    if (changed) this.note.value = query.note ?? "";
    this.#noteField.hidden = !this.note.value;
    if (agreeing)
      (this.#suggestion.querySelector("button") ?? this.#panel).focus({ preventScroll: true });
    this.#picker.reset();
    scrollTo(0, 0);
  }

  #suggestionFor({ suggestion, confidence }) {
    if (suggestion === null)
      return h(
        "div.suggestion.none",
        h("div", h("small", "No suggestion"), h("span", "Use your own judgement.")),
      );
    const { classes } = this.guide;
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

  #openNote() {
    this.#noteField.hidden = false;
    this.note.focus();
  }

  #leaveNote(event) {
    if (
      event.isComposing ||
      !(event.key === "Escape" || (event.key === "Enter" && !event.shiftKey))
    )
      return;
    event.preventDefault();
    (this.#panel.querySelector("input") ?? this.#panel).focus();
  }
}
