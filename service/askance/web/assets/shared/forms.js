// Labelled fields, and forms that show what the service refused.

import { whileBusy } from "./actions.js";
import { fill, h } from "./dom.js";
import { callout } from "./parts.js";

let hints = 0;

function hintFor(control, text) {
  if (!text) return null;
  const id = `hint-${(hints += 1)}`;
  control.setAttribute("aria-describedby", id);
  return h("small.muted", { id }, text);
}

export const field = (name, control, hint) =>
  h("div.field", h("label", h("span", name), control), hintFor(control, hint));

export const tick = (name, control, hint) =>
  h("div.tick", h("label", control, h("span", name)), hintFor(control, hint));

export const input = (attributes = {}) =>
  h("input", { type: "text", autocomplete: "off", ...attributes });

/** Text that is not blank. */
export const nameInput = (attributes = {}) =>
  input({ required: true, pattern: ".*\\S.*", maxlength: 500, ...attributes });

export const wholeNumber = (attributes = {}) =>
  input({ type: "number", min: 1, step: 1, ...attributes });

export const numberOrNull = (control) => (control.value === "" ? null : control.valueAsNumber);

export const checkbox = (checked) => h("input", { type: "checkbox", checked });

/** Tells whether a person has edited a field, so that only their edits are sent. */
export function tracked(control) {
  const property = control.type === "checkbox" ? "checked" : "value";
  // Read back from the field, since a browser changes the line breaks in what it is given.
  let original = control[property];
  const edited = () => control[property] !== original;
  /** Take up a value that was stored meanwhile, unless there is an edit to keep. */
  function follow(value) {
    if (edited()) return;
    control[property] = value;
    original = control[property];
  }
  return { control, edited, follow };
}

/** `options` are `[value, text]` pairs. */
export function select(options, chosen, attributes = {}) {
  return h(
    "select",
    attributes,
    options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
}

export const submit = (text, style = ".primary") => h(`button${style}`, { type: "submit" }, text);

/** A form whose last child holds its buttons. `save` gets the button that was used. */
export function form(save, ...children) {
  const failure = h("div.failure");
  const fail = (error) =>
    fill(failure, callout("bad", error.message)).scrollIntoView({ block: "nearest" });
  function onsubmit(event) {
    event.preventDefault();
    fill(failure);
    const used = event.submitter ?? element;
    if (!element.querySelector("[aria-busy]")) whileBusy(used, () => save(used), fail);
  }
  const element = h("form.stack", { onsubmit }, children.slice(0, -1), failure, children.at(-1));
  // A browser cannot point at a wrong value inside a closed section.
  element.addEventListener(
    "invalid",
    ({ target }) => target.closest("details")?.setAttribute("open", ""),
    true,
  );
  return element;
}
