// The note that goes with an answer. What is typed stays with the row that was on screen.

import { h } from "../shared/dom.js";
import { field } from "../shared/forms.js";

export class NoteBox {
  #drafts = new Map();
  #queryId;
  #onLeft;
  #area = h("textarea", {
    rows: 2,
    // A switch to another window blurs the box too, but typing resumes in it.
    onblur: () => this.isInUse || this.#onLeft?.(),
  });
  element = field("Note", this.#area, "Enter leaves the note. Shift+Enter starts a new line.");

  /** `leave` moves the focus away. */
  constructor(leave) {
    this.#area.addEventListener("keydown", (event) => {
      const leaves = event.key === "Escape" || (event.key === "Enter" && !event.shiftKey);
      if (event.isComposing || !leaves) return;
      event.preventDefault();
      leave();
    });
  }

  get text() {
    return this.#area.value.trim();
  }

  get isInUse() {
    return document.activeElement === this.#area;
  }

  open() {
    this.element.hidden = false;
    this.#area.focus();
  }

  /** Resolves once nobody is typing here. */
  left() {
    return this.isInUse && new Promise((resolve) => (this.#onLeft = resolve));
  }

  /** Show a query's note: what was typed when it was last on screen, or else the stored one. */
  showFor({ id, note }) {
    this.#drafts.set(this.#queryId, this.#area.value);
    this.#queryId = id;
    this.#area.value = this.#drafts.get(id) ?? note ?? "";
    this.element.hidden = !this.#area.value;
  }
}
