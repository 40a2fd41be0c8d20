// Keeps a hasty key or click from answering a row that nobody has seen.

import { picturesShown } from "../shared/picture.js";

const GLANCE_MS = 300;
const IMAGE_PATIENCE_MS = 5000;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Lets actions through only while the row has been on screen for a moment and nothing is being sent. */
export class Gate {
  #element;
  #turn = 0;
  isOpen = false;

  /** `element` holds the controls, which are marked as disabled while the gate is shut. */
  constructor(element) {
    this.#element = element;
  }

  #set(open) {
    this.isOpen = open;
    for (const control of this.#element.querySelectorAll("[data-gated]"))
      control.ariaDisabled = String(!open);
  }

  shut() {
    this.#turn += 1;
    this.#set(false);
  }

  async openAfterGlance() {
    this.shut();
    const turn = this.#turn;
    await Promise.race([picturesShown(this.#element), pause(IMAGE_PATIENCE_MS)]);
    await pause(GLANCE_MS);
    if (turn === this.#turn) this.#set(true);
  }

  /** `action`, doing nothing while the gate is shut. */
  guard(action) {
    return (...given) => this.isOpen && action(...given);
  }
}
