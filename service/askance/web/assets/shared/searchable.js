// A long list as a table with a search box.

import { h, refill } from "./dom.js";
import { count } from "./format.js";
import { input } from "./forms.js";
import { table } from "./parts.js";

const SHOWN = 100;

/** `items()` gives the list, `words(item)` what is searched, and `line(item)` its cells. */
export function searchable({ name, placeholder, headers, items, words, line }) {
  const box = input({
    type: "search",
    "aria-label": `Search ${name.toLowerCase()}`,
    placeholder,
    oninput: draw,
  });
  const list = h("div.stack.searchable");

  function draw() {
    const wanted = box.value.trim().toLowerCase();
    const found = items().filter((item) => words(item).join("\n").toLowerCase().includes(wanted));
    refill(
      list,
      table(name, headers, found.slice(0, SHOWN).map(line)),
      found.length > SHOWN &&
        h("p.muted", `These are ${SHOWN} of ${count(found.length)}. Search to find the others.`),
    );
  }

  draw();
  return { element: [box, list], draw };
}
