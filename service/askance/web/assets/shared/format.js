// Figures and names as people read them.

export const NONE = "–";

export const count = (number) => number.toLocaleString("en");

export const counted = (number, one, many = `${one}s`) =>
  `${count(number)} ${number === 1 ? one : many}`;

export const percent = (share, digits = 0) =>
  share == null ? NONE : `${(100 * share).toFixed(digits)}%`;

/** A share as its owner typed it: 0.025 is 2.5%. */
export const exactPercent = (share) => `${Number((100 * share).toPrecision(10))}%`;

/** An estimate, to two digits. */
export const roughly = (number) => count(Number(number.toPrecision(2)));

export const interval = ({ low, high }) => `${percent(low)} to ${percent(high)}`;

export const moment = (iso) =>
  new Date(iso).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** `least_confidence` as "Least confidence". */
export const words = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

/** Names in quotes, as in “a”, “b” and “c”. */
export const quotedList = (names) =>
  new Intl.ListFormat("en-GB").format(names.map((name) => `“${name}”`));

export function cell(value) {
  if (Array.isArray(value)) return counted(value.length, "number");
  return value == null ? NONE : String(value);
}
