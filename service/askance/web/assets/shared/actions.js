// Buttons that call the service: busy while they work, and never silent when they fail.

import { h } from "./dom.js";

const TOAST_MS = 5000;

/** A passing confirmation, or with `bad` a failure that stays until it is dismissed. */
export function toast(text, tone = "good") {
  const dismiss = h("button.quiet", { "aria-label": "Dismiss", onclick: () => note.remove() }, "×");
  const note = h(`div.toast.${tone}`, h("span", text), dismiss);
  document.getElementById("toasts").replaceChildren(note);
  if (tone !== "bad") setTimeout(() => note.remove(), TOAST_MS);
}

/** Run `work` unless the control is already busy. It is not disabled, which would drop the focus. */
export async function whileBusy(control, work, fail = (error) => toast(error.message, "bad")) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    fail(error);
  } finally {
    control.ariaBusy = null;
  }
}

/** `name` is for screen readers. A `role` keeps the focus on a button whose text changes in a redraw. */
export function button(text, work, { style = "", name, role } = {}) {
  const onclick = () => whileBusy(control, work);
  const control = h(
    `button${style}`,
    { type: "button", "aria-label": name, "data-role": role, onclick },
    text,
  );
  return control;
}

export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
