// One row as a person reads it: images, then texts, then each value with its place in its column.

import { h } from "./dom.js";
import { cell } from "./format.js";
import { picture } from "./picture.js";

/** Beside a picture, more values than this start folded away: they are likely its pixels. */
const MOST_BESIDE_PICTURE = 48;

/** The share of a column that lies below a value, from its quantiles. Ties take the middle. */
function place(value, quantiles) {
  const last = quantiles.length - 1;
  const above = quantiles.findIndex((quantile) => quantile >= value);
  if (above === -1) return 1;
  if (quantiles[above] === value) return (above + quantiles.lastIndexOf(value)) / 2 / last;
  if (above === 0) return 0;
  return (above - (quantiles[above] - value) / (quantiles[above] - quantiles[above - 1])) / last;
}

function spread(value, quantiles) {
  if (typeof value !== "number" || !quantiles) return h("span");
  const share = place(value, quantiles);
  const title = `Percentile ${Math.round(100 * share)}; the column runs from ${quantiles[0]} to ${quantiles.at(-1)}`;
  return h("span.spread", { role: "img", "aria-label": title, title, "--at": share });
}

const shown = (value) => (value == null ? h("i.muted", "empty") : cell(value));

const passage = (name, text) =>
  h("figure.passage", h("figcaption", name), h("p", { dir: "auto" }, shown(text)));

/** `guide` gives the columns' order, types and spreads. `zoomKey` opens the first picture. */
export function rowView(values, guide, zoomKey) {
  const quantiles = new Map(guide.spreads.map(({ name, quantiles }) => [name, quantiles]));
  const columns = guide.columns.filter(
    ({ name, type, use }) =>
      use !== "ignore" && type !== "embedding" && Object.hasOwn(values, name),
  );
  const named = (wanted) => columns.filter(({ type }) => wanted(type)).map(({ name }) => name);
  const plain = named((type) => type !== "image" && type !== "text");
  const entry = (name) =>
    h(
      "div",
      h("dt", name),
      h("dd", h("span", shown(values[name])), spread(values[name], quantiles.get(name))),
    );
  const images = named((type) => type === "image");
  const listed = plain.length > 0 && [
    h(plain.length > 12 ? "dl.values.many" : "dl.values", plain.map(entry)),
    plain.some((name) => quantiles.has(name)) &&
      h(
        "small.muted",
        "A dot shows where the value lies in its column, from lowest to highest. The band is the middle half.",
      ),
  ];
  return h(
    "div.row",
    images.map((name) => (values[name] ? picture(name, values[name], zoomKey) : passage(name))),
    named((type) => type === "text").map((name) => passage(name, values[name])),
    images.length && plain.length > MOST_BESIDE_PICTURE
      ? h("details", h("summary", `${plain.length} values`), listed)
      : listed,
    !columns.length && h("p.muted", "This row has nothing to show but its id."),
  );
}
