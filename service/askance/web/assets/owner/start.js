// Where a session begins: a file of the owner's, or a demo.

import { button } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { words } from "../shared/format.js";
import { heading } from "../shared/parts.js";
import { dropZone } from "./datasets/upload.js";

/** A tile for each demo, which loads it and goes on to `onward` with its dataset's id. */
export async function demoTiles(api, onward) {
  function tile({ name, description }) {
    const load = async () => (location.hash = `${onward}/${(await api.post(`/demos/${name}`)).id}`);
    return button([h("b", words(name.replaceAll("-", " "))), h("span", description)], load, {
      style: ".tile",
    });
  }
  return h(
    "section.stack",
    h("h2", "Try a demo"),
    h("div.tiles", (await api.all("/demos")).map(tile)),
  );
}

export async function startPage({ api }, title = "New session") {
  const [demos, datasets] = await Promise.all([
    demoTiles(api, "/sessions/new"),
    api.get("/datasets", { limit: 1 }),
  ]);
  const reuse =
    datasets.items.length > 0 &&
    h("p.muted", "Or use one of ", h("a", { href: "#/datasets" }, "your datasets"), ".");
  return [
    title,
    heading(
      title,
      "Label a whole table with few answers and a known error, check its labels, or train a model.",
    ),
    h("div.stack", dropZone(api), reuse),
    demos,
  ];
}
