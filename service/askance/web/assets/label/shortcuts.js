// One key for each action. A key presses the button that declares it in `aria-keyshortcuts`.

import { h } from "../shared/dom.js";
import { shortcutsOff } from "../shared/storage.js";

const TYPING_PAUSE_MS = 1000;
const NEXT_LETTER_MS = 500;

export const keyCap = (key) => h("kbd", { "aria-hidden": "true" }, key);

/** Keys belong to a text field, except the class search while it is empty. */
const typing = (target) =>
  target.matches("textarea, input") && (target.role !== "combobox" || target.value !== "");

export function listenForShortcuts(element) {
  const declaring = (key) => element.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]`);
  let [typedAt, justLeftNote, delayed] = [-Infinity, false, null];

  function cancelDelayed() {
    clearTimeout(delayed);
    [justLeftNote, delayed] = [false, null];
  }

  /** Whether a key is part of words that someone is typing outside the note. */
  function isAmidWords({ key, target, timeStamp }, isShortcut) {
    const amid = delayed !== null || timeStamp - typedAt < TYPING_PAUSE_MS;
    const isLetter = /^\p{L}$/u.test(key) && target.role !== "combobox";
    if (delayed !== null || (isLetter && (amid || !isShortcut))) typedAt = timeStamp;
    return amid;
  }

  addEventListener("pointerdown", cancelDelayed);
  addEventListener("keydown", (event) => {
    if (event.target.matches("textarea")) justLeftNote = event.key === "Enter";
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || typing(event.target))
      return;
    if (event.key.length > 1 || shortcutsOff.get() || document.querySelector("dialog[open]"))
      return;
    // By position too, for keyboards whose digits need Shift.
    const control =
      declaring(event.key) ?? (event.code.startsWith("Digit") && declaring(event.code.at(-1)));
    if (event.repeat) return control && event.preventDefault();
    // Whoever took Enter for a new line types on, so the first key waits to see if more follow.
    const [amidWords, mayTypeOn] = [isAmidWords(event, Boolean(control)), justLeftNote];
    cancelDelayed();
    if (amidWords || !control || control.closest("[hidden]")) return;
    event.preventDefault();
    if (!mayTypeOn || control.ariaDisabled === "true") return control.click();
    delayed = setTimeout(() => {
      delayed = null;
      control.click();
    }, NEXT_LETTER_MS);
  });
}
