// Taking the work out: the labelled table, the model and the curve.

import { h } from "../../shared/dom.js";
import { card } from "../../shared/parts.js";
import { downloadButton } from "../download.js";

const FORMATS = { xlsx: "Excel", csv: "CSV", jsonl: "JSON Lines", parquet: "Parquet" };

export function exportTab({ api, path, session }) {
  const offer = (text, ending, route, format) =>
    downloadButton(api, text, `${session.name}${ending}`, `${path}/${route}`, { format });
  const section = (title, about, ...buttons) =>
    card(title, h("p.muted", about), h("div.actions", buttons));
  return [
    section(
      "Your table, labelled",
      "Every row and column, with its label, where the label came from, whether it is suspect, and the model's prediction.",
      Object.entries(FORMATS).map(([format, name]) =>
        offer(name, `-labelled.${format}`, "export", format),
      ),
    ),
    h(
      "div.pair",
      section(
        "The model",
        "Predicts from raw rows, with scikit-learn and skops alone.",
        offer("Model file", ".skops", "model"),
      ),
      section(
        "The curve",
        "For a report or your own analysis.",
        offer("Figure (SVG)", "-curve.svg", "curve", "svg"),
        offer("Points (CSV)", "-curve.csv", "curve", "csv"),
      ),
    ),
  ];
}
