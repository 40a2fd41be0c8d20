// Renaming, defining, ordering, adding, removing and merging a session's classes.

import { button } from "../../shared/actions.js";
import { Problem } from "../../shared/api.js";
import { h, refill } from "../../shared/dom.js";
import { quotedList } from "../../shared/format.js";
import { input, nameInput, select, tracked } from "../../shared/forms.js";

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

const definitionIn = ({ definitions }, name) =>
  Object.hasOwn(definitions, name) ? definitions[name] : "";

/** One line of the editor. `old` is the class's stored name; null for a new class. */
function entryFor(session, old) {
  const placeholder = "What it means (optional)";
  return {
    old,
    name: tracked((old ? nameInput : input)({ value: old, placeholder: "Name" })),
    definition: tracked(h("textarea", { rows: 1, placeholder }, definitionIn(session, old))),
    removed: false,
    into: null, // the entry that a removed class is merged into
  };
}

const isEdited = ({ name, definition, into }) => name.edited() || definition.edited() || into;

/** What a class's labels are called after the edits. */
function newName(entry) {
  if (entry.removed) return entry.into ? newName(entry.into) : entry.old;
  return entry.name.edited() ? entry.name.control.value.trim() : entry.old;
}

export function classEditor(session) {
  let entries = session.classes.map((name) => entryFor(session, name));
  let reordered = false;
  const list = h("ol.classes");
  const draw = () => refill(list, entries.map(line));
  const calledBy = (entry) => entry.old ?? `new class ${entries.indexOf(entry) + 1}`;

  function moveUp(index) {
    entries.splice(index - 1, 0, ...entries.splice(index, 1));
    reordered = true;
  }

  function remove(entry) {
    entry.removed = true;
    for (const other of entries) if (other.into === entry) other.into = null;
    if (!entry.old) entries = entries.filter((other) => other !== entry);
  }

  function tool(text, name, change, attributes) {
    const onclick = () => (change(), draw());
    return h(
      "button.quiet",
      { type: "button", "aria-label": name, title: name, onclick, ...attributes },
      text,
    );
  }

  function removedLine(entry) {
    const others = entries.filter((other) => !other.removed && other.old);
    const fate = select(
      [
        [-1, "Remove it, if no label uses it"],
        ...others.map((other, at) => [at, `Merge it into “${newName(other)}”`]),
      ],
      others.indexOf(entry.into),
      {
        "aria-label": `What becomes of ${entry.old}`,
        onchange: () => (entry.into = others[fate.value] ?? null),
      },
    );
    const keep = () => Object.assign(entry, { removed: false, into: null });
    return h(
      "li",
      h("s", entry.old),
      fate,
      h("div", tool("Keep", `Keep ${entry.old}`, keep, { "data-role": `fate of ${entry.old}` })),
    );
  }

  function line(entry, index) {
    if (entry.removed) return removedLine(entry);
    const [name, definition, called] = [
      entry.name.control,
      entry.definition.control,
      calledBy(entry),
    ];
    name.ariaLabel = `Name of ${called}`;
    definition.ariaLabel = `Definition of ${called}`;
    return h(
      "li",
      name,
      definition,
      h(
        "div",
        tool("↑", `Move ${called} up`, () => moveUp(index), { disabled: index === 0 }),
        tool("×", `Remove or merge ${called}`, () => remove(entry), {
          "data-role": `fate of ${called}`,
        }),
      ),
    );
  }

  function add() {
    entries.push(entryFor(session, null));
    draw();
    entries.at(-1).name.control.focus();
  }

  /** Take up what has changed in the session meanwhile, and keep the edits made here. */
  function follow(latest) {
    const gone = entries.filter(({ old }) => old && !latest.classes.includes(old));
    const arrived = latest.classes.filter((name) => !entries.some(({ old }) => old === name));
    const clashes = gone.filter(
      (entry) => isEdited(entry) || entries.some(({ into }) => into === entry),
    );
    gone.forEach(remove);
    entries = entries.filter((entry) => !gone.includes(entry));
    entries.push(...arrived.map((name) => entryFor(latest, name)));
    const place = ({ old }) => (old ? latest.classes.indexOf(old) : latest.classes.length);
    if (!reordered) entries.sort((a, b) => place(a) - place(b));
    for (const { old, definition } of entries) definition.follow(definitionIn(latest, old));
    session = latest;
    draw();
    if (clashes.length)
      throw new Problem(
        409,
        `${quotedList(clashes.map(({ old }) => old))} was renamed or removed elsewhere while you edited it. Nothing is saved yet: check the classes as they are now, and save again.`,
      );
  }

  /** The stored classes that would become one, as `[name, their old names]`. */
  function merges() {
    const groups = Map.groupBy(
      entries.filter(({ old }) => old),
      newName,
    );
    return [...groups]
      .filter(([, group]) => group.length > 1)
      .map(([name, group]) => [name, group.map(({ old }) => old)]);
  }

  /** The edits as a change to the session; empty if there are none. */
  function read() {
    const renamed = entries.filter((entry) => entry.old && newName(entry) !== entry.old);
    const kept = entries.filter((entry) => !entry.removed && newName(entry));
    // Of the lines with one name, the class that had it keeps its place and its definition.
    const survivors = [...Map.groupBy(kept, newName)].map(
      ([name, group]) => group.find(({ old }) => old === name) ?? group[0],
    );
    const standing = kept.filter((entry) => survivors.includes(entry));
    const classes = standing.map(newName);
    const meaning = ({ old, definition }) =>
      definition.edited() ? definition.control.value.trim() : definitionIn(session, old);
    const relisted = renamed.length > 0 || !same(classes, session.classes);
    return {
      ...(renamed.length > 0 && {
        rename: Object.fromEntries(renamed.map((entry) => [entry.old, newName(entry)])),
      }),
      ...(relisted && { classes }),
      ...((relisted || standing.some(({ definition }) => definition.edited())) && {
        definitions: Object.fromEntries(
          standing.filter(meaning).map((entry) => [newName(entry), meaning(entry)]),
        ),
      }),
    };
  }

  draw();
  return {
    element: [
      list,
      h(
        "div.actions",
        button("Add a class", add, { style: ".small" }),
        h("small.muted", "× removes a class, or merges it into another."),
      ),
    ],
    follow,
    merges,
    read,
  };
}
