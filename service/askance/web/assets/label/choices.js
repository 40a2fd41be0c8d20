// The classes to choose from. Every class costs the same to pick, and none starts out picked.

import { fill, h } from "../shared/dom.js";
import { input } from "../shared/forms.js";
import { wrapping } from "../shared/parts.js";
import { keyCap } from "./shortcuts.js";

export const DIGIT_KEYS = [..."1234567890"];

/** A class that is named by a digit gets that digit, and the others get the rest in order. */
export function digitsFor(classes) {
  const free = new Set(DIGIT_KEYS);
  const own = classes
    .map((name) => /^\d(?=\.0+$|$)/.exec(name)?.[0])
    .map((digit) => free.delete(digit) && digit);
  const rest = [...free];
  return own.map((digit) => digit || rest.shift());
}

/** A button and a digit for each class. */
export function classButtons(classes, definitionOf, choose) {
  const digits = digitsFor(classes);
  const choice = (name, index) =>
    h(
      "button.choice",
      { "data-gated": true, "aria-keyshortcuts": digits[index], onclick: () => choose(name) },
      keyCap(digits[index]),
      h("span", wrapping(name), definitionOf(name) && h("small", definitionOf(name))),
    );
  return {
    element: h("div.choices", { role: "group", "aria-label": "Classes" }, classes.map(choice)),
    reset() {},
  };
}

const plain = (text) =>
  text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[\s_]+/g, " ")
    .trim();

/** The positions of the classes that fit: the exact name, then the class with that number, then by how they start. */
function matching(classes, typed, byNumber) {
  const wanted = plain(typed);
  const parts = wanted.split(" ");
  function rank(name, index) {
    if (!wanted || classes[index] === typed) return 0;
    if (name === wanted) return 1;
    if (byNumber && String(index + 1) === wanted) return 2;
    if (name.startsWith(wanted)) return 3;
    if (parts.every((part) => ` ${name}`.includes(` ${part}`))) return 4;
    return parts.every((part) => name.includes(part)) ? 5 : null;
  }
  const ranked = classes.map((name, index) => [rank(plain(name), index), index]);
  return ranked
    .filter(([found]) => found !== null)
    .sort((a, b) => a[0] - b[0])
    .map(([, index]) => index);
}

/** Classes are numbered for typing, unless a name is itself a number and could be mistaken for one. */
export const numbered = (classes) => !classes.some((name) => /^\d+$/.test(name));

/** A type-ahead, for more classes than there are digits. */
export function classSearch(classes, definitionOf, choose) {
  let found = [];
  let active = -1;
  const list = h("ul.matches", {
    id: "matches",
    role: "listbox",
    "aria-label": "Classes",
    tabindex: -1,
  });
  const nothing = h("p.muted", { role: "status" });
  const box = input({
    role: "combobox",
    "aria-label": "Find a class",
    "aria-controls": "matches",
    "aria-expanded": "true",
    "aria-autocomplete": "list",
    placeholder: numbered(classes)
      ? "Type a name or number, then Enter"
      : "Type a class, then Enter",
    autocapitalize: "off",
    spellcheck: "false",
    oninput: filter,
    onkeydown: steer,
  });

  function option(index) {
    const name = classes[index];
    const attributes = {
      id: `class-${index}`,
      role: "option",
      "data-gated": true,
      onclick: () => choose(name),
    };
    return h(
      "li",
      attributes,
      numbered(classes) && keyCap(String(index + 1)),
      h("span", wrapping(name), definitionOf(name) && h("small", definitionOf(name))),
    );
  }

  function activate(position) {
    active = position;
    [...list.children].forEach((item, at) => (item.ariaSelected = String(at === active)));
    box.setAttribute("aria-activedescendant", list.children[active]?.id ?? "");
    list.children[active]?.scrollIntoView({ block: "nearest" });
  }

  function filter() {
    found = matching(classes, box.value, numbered(classes));
    fill(list, found.map(option)).scrollTo(0, 0);
    fill(nothing, !found.length && "No class fits that.");
    activate(plain(box.value) && found.length ? 0 : -1);
  }

  /** How far an arrow moves the highlight. In one column, left and right stay with typed text. */
  function stepOf({ key, shiftKey, ctrlKey, metaKey, altKey }) {
    if (shiftKey || ctrlKey || metaKey || altKey) return 0;
    const style = getComputedStyle(list);
    const columns = style.display === "grid" ? style.gridTemplateColumns.split(" ").length : 1;
    const across = columns > 1 || !box.value ? 1 : 0;
    return { ArrowDown: columns, ArrowUp: -columns, ArrowRight: across, ArrowLeft: -across }[key];
  }

  function steer(event) {
    if (event.isComposing) return;
    const step = stepOf(event);
    if (step) {
      event.preventDefault();
      activate(Math.min(active < 0 ? 0 : Math.max(active + step, 0), found.length - 1));
    } else if (event.key === "Enter" && active >= 0) choose(classes[found[active]]);
    else if (event.key === "Escape") reset();
  }

  function reset() {
    box.value = "";
    filter();
  }

  return { element: h("div.search", box, list, nothing), reset };
}
