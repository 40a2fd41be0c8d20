// Modal dialogs. The browser holds the focus inside one and gives it back afterwards.

import { h } from "./dom.js";
import { form, submit } from "./forms.js";

export function openDialog(title, ...children) {
  const close = h(
    "button.quiet",
    { type: "button", "aria-label": "Close", onclick: () => dialog.close() },
    "×",
  );
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("div.stack", h("header", h("h2", title), close), children),
  );
  document.body.append(dialog);
  dialog.showModal();
  dialog.querySelector("input:not([type=checkbox]), select")?.focus();
  return dialog;
}

/** Ask before acting. The dialog stays open if `save` fails, with the reason, or gives false. */
export function askTo({ title, verb, danger = false, save }, ...children) {
  const cancel = h("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const buttons = h("div.actions.end", cancel, submit(verb, danger ? ".danger.solid" : ".primary"));
  const dialog = openDialog(
    title,
    form(async () => (await save()) === false || dialog.close(), ...children, buttons),
  );
  return dialog;
}

export const closed = (dialog) =>
  new Promise((resolve) => dialog.addEventListener("close", resolve));

/** Ask in the middle of some work. Resolves to whether the reply was yes. */
export async function confirmed(question, ...children) {
  let yes = false;
  await closed(askTo({ ...question, save: async () => (yes = true) }, ...children));
  return yes;
}
