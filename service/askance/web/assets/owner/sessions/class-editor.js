// Renaming, defining, ordering and adding a session's classes.

import { button } from "../../shared/actions.js";
import { h, refill } from "../../shared/dom.js";
import { checkbox, input, nameInput, tick } from "../../shared/forms.js";
import { ORDERED } from "./choices.js";

/** The editor, and a function that reads it as a change to the session. */
export function classEditor(session) {
  const definitions = new Map(Object.entries(session.definitions));
  const entry = (old) => ({
    old,
    name: (old ? nameInput : input)({ value: old, placeholder: "Name" }),
    definition: h(
      "textarea",
      { rows: 1, placeholder: "What it means (optional)" },
      definitions.get(old),
    ),
  });
  const entries = session.classes.map(entry);
  const ordered = checkbox(session.ordered);
  const list = h("ol.classes");

  function moveUp(index) {
    entries.splice(index - 1, 0, ...entries.splice(index, 1));
    draw();
  }

  function line({ old, name, definition }, index) {
    const called = old ?? `new class ${index + 1}`;
    name.ariaLabel = `Name of ${called}`;
    definition.ariaLabel = `Definition of ${called}`;
    const up = h(
      "button.quiet",
      {
        type: "button",
        "aria-label": `Move ${called} up`,
        disabled: index === 0,
        onclick: () => moveUp(index),
      },
      "↑",
    );
    return h("li", name, definition, up);
  }

  const draw = () => refill(list, entries.map(line));

  function add() {
    entries.push(entry(null));
    draw();
    entries.at(-1).name.focus();
  }

  function read() {
    const typed = entries.map(({ old, name, definition }) => ({
      old,
      name: name.value === old ? old : name.value.trim(),
      definition: definition.value.trim(),
    }));
    const named = typed.filter(({ name }) => name);
    return {
      rename: Object.fromEntries(
        named.filter(({ old, name }) => old && old !== name).map(({ old, name }) => [old, name]),
      ),
      classes: named.map(({ name }) => name),
      definitions: Object.fromEntries(
        named
          .filter(({ definition }) => definition)
          .map(({ name, definition }) => [name, definition]),
      ),
      ordered: ordered.checked,
    };
  }

  draw();
  return {
    element: [
      list,
      h("div.actions", button("Add a class", add, { style: ".small" })),
      tick(ORDERED, ordered),
    ],
    read,
  };
}
