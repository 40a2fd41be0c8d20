// Small pieces that many pages use.

import { h } from "./dom.js";

export const badge = (text, tone = "plain") => h(`span.badge.${tone}`, text);

export const callout = (tone, ...children) =>
  h(`div.callout.${tone}`, { role: tone === "bad" && "alert" }, children);

export const empty = (title, ...children) => h("div.empty", h("strong", title), h("p", children));

export const waiting = (text) => h("p.waiting", { role: "status" }, text);

export const link = (href, text, style = "") => h(`a.button${style}`, { href }, text);

export function card(title, ...children) {
  return h(
    "section.card",
    Array.isArray(title) ? h("header", h("h2", title[0]), title.slice(1)) : h("h2", title),
    children,
  );
}

export function heading(title, detail, ...actions) {
  return h(
    "header.heading",
    h("div", h("h1", title), detail && h("p.muted", detail)),
    h("div.actions", actions),
  );
}

/** A card alone in the middle of the page. */
export const sheet = (title, ...children) => h("section.card.sheet", h("h1", title), children);

export const meter = (name, done, total) =>
  h("progress", { "aria-label": name, value: done, max: total || 1 });

export const scroller = (name, content) =>
  h("div.scroll", { role: "region", "aria-label": name, tabindex: 0 }, content);

/** A table whose first cell names its row. The columns from `figuresFrom` on are set right. */
export function table(name, headers, rows, figuresFrom = Infinity) {
  const style = (index) => (index >= figuresFrom ? ".figure" : "");
  const line = ([first, ...rest]) =>
    h(
      "tr",
      h("th", { scope: "row" }, first),
      rest.map((content, index) => h(`td${style(index + 1)}`, content)),
    );
  const head = headers.map((header, index) => h(`th${style(index)}`, { scope: "col" }, header));
  return scroller(name, h("table", h("thead", h("tr", head)), h("tbody", rows.map(line))));
}

/** A name that may wrap after its underscores rather than inside a word. */
export const wrapping = (name) =>
  h(
    "span",
    name.split(/(?<=_)/).map((part, index) => [index > 0 && h("wbr"), part]),
  );

/** A person's text, with its line breaks. */
export const prose = (text) => h("span.prose", { dir: "auto" }, text);

export const unseen = (text) => h("span.unseen", text);

export const stat = (name, value, detail) =>
  h("div.stat", h("dt", name), h("dd", h("b", value), detail && h("small", detail)));
