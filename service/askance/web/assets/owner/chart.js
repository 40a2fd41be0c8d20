// A line against the number of answers, drawn at the size it is shown so that its text stays legible.

import { fill, h, svg } from "../shared/dom.js";
import { count } from "../shared/format.js";

const MARGIN = { top: 12, right: 16, bottom: 40, left: 48 };

/** About `wanted` round values that cover a range, no closer than `finest`. */
export function ticks(low, high, wanted, finest) {
  const rough = Math.max((high - low) / wanted, finest);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough * 0.999);
  const first = Math.floor(low / step + 1e-9);
  const last = Math.max(Math.ceil(high / step - 1e-9), first + 1);
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

const scale = (values, from, to) => (value) =>
  from + ((value - values[0]) / (values.at(-1) - values[0])) * (to - from);

function draw({ points, levels, marks = [], height, axis, describe }, width, readout) {
  const across = ticks(0, points.at(-1).x, width / 90, 1);
  const [left, right, top, bottom] = [
    MARGIN.left,
    width - MARGIN.right,
    MARGIN.top,
    height - MARGIN.bottom,
  ];
  const [x, y] = [
    scale(across, left, right),
    scale(
      levels.map(({ value }) => value),
      bottom,
      top,
    ),
  ];
  const trace = (some, key) =>
    some.map((point) => `${x(point.x).toFixed(1)},${y(point[key]).toFixed(1)}`).join(" ");
  const banded = points.filter(({ low }) => low != null);
  const dot = svg("circle.dot", { r: 4 });

  function pointAt(point) {
    dot.setAttribute("cx", x(point.x));
    dot.setAttribute("cy", y(point.y));
    fill(readout, describe(point));
  }
  const nearest = (at) =>
    points.reduce((best, point) =>
      Math.abs(x(point.x) - at) < Math.abs(x(best.x) - at) ? point : best,
    );
  const level = ({ value, text, strong }) => [
    svg(strong ? "line.limit" : "line.grid", { x1: left, x2: right, y1: y(value), y2: y(value) }),
    svg("text", { x: left - 8, y: y(value) + 4, "text-anchor": "end" }, text),
  ];
  const mark = ({ at, text }) => [
    svg("line.mark", { x1: x(at), x2: x(at), y1: top, y2: bottom }),
    svg(
      "text",
      x(at) < width / 2
        ? { x: x(at) + 5, y: top + 14 }
        : { x: x(at) - 5, y: top + 14, "text-anchor": "end" },
      text,
    ),
  ];

  pointAt(points.at(-1));
  return svg(
    "svg",
    {
      width,
      height,
      "aria-hidden": "true",
      onpointermove: (event) => pointAt(nearest(event.offsetX)),
      onpointerleave: () => pointAt(points.at(-1)),
    },
    levels.map(level),
    across.map((value) =>
      svg("text", { x: x(value), y: bottom + 18, "text-anchor": "middle" }, count(value)),
    ),
    svg("text", { x: (left + right) / 2, y: height - 4, "text-anchor": "middle" }, axis),
    svg("polygon.band", {
      points: `${trace(banded, "high")} ${trace(banded.toReversed(), "low")}`,
    }),
    marks.map(mark),
    svg("polyline.trace", { points: trace(points, "y") }),
    dot,
  );
}

/**
 * `points` are `{x, y, low, high}`, `levels` the labelled horizontal lines from lowest to highest,
 * and `marks` vertical ones. `describe` words a point, and `summary` the whole for a screen reader.
 */
export function lineChart(chart) {
  const readout = h("figcaption.muted");
  const canvas = h("div.canvas", {
    role: "img",
    "aria-label": chart.summary,
    "--height": `${chart.height}px`,
  });
  const observer = new ResizeObserver(() => {
    if (!canvas.isConnected) observer.disconnect();
    else if (canvas.clientWidth) fill(canvas, draw(chart, canvas.clientWidth, readout));
  });
  observer.observe(canvas);
  return h("figure.chart", canvas, fill(readout, chart.describe(chart.points.at(-1))));
}
