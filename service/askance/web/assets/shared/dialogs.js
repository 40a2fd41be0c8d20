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

/** Ask before acting. The dialog stays open, with the reason, if `save` fails. */
export function askTo({ title, verb, danger = false, save }, ...children) {
  const cancel = h("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const buttons = h("div.actions.end", cancel, submit(verb, danger ? ".danger.solid" : ".primary"));
  const dialog = openDialog(
    title,
    form(() => save().then(() => dialog.close()), ...children, buttons),
  );
}
