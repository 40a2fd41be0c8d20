// Changing the guard in the middle of a session.

import { h } from "../../shared/dom.js";
import { checkbox, field, input, select, tick, tracked } from "../../shared/forms.js";
import { ON_FLAG } from "./choices.js";

const DEFAULTS = { tolerance: null, alpha: 0.05, on_flag: "auto", wrong_suggestions: true };

const percentage = (attributes) => input({ type: "number", step: "any", max: 99.9, ...attributes });
const shown = (share) => (share === null ? "" : Number((100 * share).toPrecision(12)));
const share = ({ value }) => (value === "" ? null : Number((value / 100).toPrecision(12)));

/** `read` gives what was edited, as fields of a change. `follow` takes up stored settings. */
export function guardEditor(session) {
  const on = tracked(checkbox(false));
  const tolerance = tracked(percentage({ min: 0.1, placeholder: "None" }));
  const alpha = tracked(percentage({ min: 1e-10, required: true }));
  const onFlag = tracked(select(Object.entries(ON_FLAG)));
  const wrong = tracked(checkbox(false));
  const details = h(
    "div.stack",
    h(
      "div.fields",
      field(
        "Limit on errors, in %",
        tolerance.control,
        "Counted on trusted rows. With none, people are compared with their colleagues, chance and their own earlier work.",
      ),
      field(
        "Risk of a false alarm, in %",
        alpha.control,
        "For each annotator. Changing this or the limit starts the evidence afresh.",
      ),
    ),
    field("When someone is flagged", onFlag.control),
    tick("Checks may show a wrong suggestion on purpose", wrong.control),
  );
  const showDetails = () => (details.hidden = !on.control.checked);
  on.control.addEventListener("change", showDetails);

  function follow({ guard }) {
    const now = guard || DEFAULTS;
    on.follow(Boolean(guard));
    tolerance.follow(shown(now.tolerance));
    alpha.follow(shown(now.alpha));
    onFlag.follow(now.on_flag);
    wrong.follow(now.wrong_suggestions);
    showDetails();
  }

  function read() {
    const edits = {
      ...(tolerance.edited() && { tolerance: share(tolerance.control) }),
      ...(alpha.edited() && { alpha: share(alpha.control) }),
      ...(onFlag.edited() && { on_flag: onFlag.control.value }),
      ...(wrong.edited() && { wrong_suggestions: wrong.control.checked }),
    };
    return on.edited() || Object.keys(edits).length ? { guard: on.control.checked && edits } : {};
  }

  follow(session);
  const hint = "Mixes in rows that have a label already. Annotators are told.";
  const element = h("div.stack", tick("Watch for biased answers", on.control, hint), details);
  return { element, follow, read };
}
