// The models, strategies, encoders and oracles that the service has.

import { h } from "../shared/dom.js";
import { field, select } from "../shared/forms.js";

/** Resolves to `usable(kind)`, and `title(kind, name)`, which also names one that has gone. */
export async function plugins(api) {
  const all = await api.all("/plugins");
  return {
    usable: (kind) => all.filter((plugin) => plugin.kind === kind && !plugin.error),
    title: (kind, name) =>
      all.find((plugin) => plugin.kind === kind && plugin.name === name)?.title ?? name,
  };
}

/** A field that chooses one of `offered`, and says below what the chosen one does. */
export function pluginField(label, offered, chosen) {
  const control = select(
    offered.map(({ name, title }) => [name, title]),
    chosen,
  );
  const summary = h("span");
  const explain = () => (summary.textContent = offered[control.selectedIndex].summary ?? "");
  control.addEventListener("change", explain);
  explain();
  return { element: field(label, control, summary), read: () => control.value };
}
