// One key for each action. A key presses the button that declares it in `aria-keyshortcuts`.

import { h } from "../shared/dom.js";
import { shortcutsOff } from "../shared/storage.js";

const SIGNS = { ArrowLeft: "←", ArrowRight: "→" };

export const keyCap = (key) => h("kbd", { "aria-hidden": "true" }, SIGNS[key] ?? key);

/** Keys belong to a text field, except the class search while it is empty. */
const typing = (target) =>
  target.matches("textarea, input") && (target.role !== "combobox" || target.value !== "");

export function listenForShortcuts(element) {
  const declaring = (key) => element.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]`);
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || typing(event.target))
      return;
    if (shortcutsOff.get() || document.querySelector("dialog[open]")) return;
    // By position too, for keyboards whose digits need Shift.
    const control =
      declaring(event.key) ?? (event.code.startsWith("Digit") && declaring(event.code.at(-1)));
    if (!control || control.closest("[hidden]")) return;
    event.preventDefault();
    if (!event.repeat) control.click();
  });
}
