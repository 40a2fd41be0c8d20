// What an annotator is told: before their first row, when it changes, and whenever they ask.

import { openDialog } from "../shared/dialogs.js";
import { h, showPage } from "../shared/dom.js";
import { checkbox, field, form, nameInput, submit, tick } from "../shared/forms.js";
import { callout, sheet } from "../shared/parts.js";
import { ownerName, seat, shortcutsOff } from "../shared/storage.js";

const briefing = (guide) => JSON.stringify([guide.instructions, guide.definitions, guide.notice]);

function guideText(guide) {
  const defined = guide.classes.filter((name) => Object.hasOwn(guide.definitions, name));
  return [
    h(
      "p.prose",
      { dir: "auto" },
      guide.instructions ||
        "Read each row and choose the class that fits it. If you cannot tell, skip it.",
    ),
    defined.length > 0 &&
      h(
        "dl.definitions",
        defined.map((name) => [h("dt", name), h("dd.prose", guide.definitions[name])]),
      ),
    guide.notice && callout("info", guide.notice),
  ];
}

/** Resolves to the annotator's name once they have been briefed. The owner types theirs here. */
export function welcome(guide, session, annotator) {
  if (annotator && seat(session, annotator).briefing.get() === briefing(guide)) return annotator;
  return new Promise((resolve) => {
    const name = !annotator && nameInput({ value: ownerName.get(), autofocus: true });
    function begin() {
      const chosen = annotator ?? name.value.trim();
      if (name) ownerName.set(chosen);
      seat(session, chosen).briefing.set(briefing(guide));
      resolve(chosen);
    }
    const who = name
      ? field("Your name", name, "Your answers are stored under it.")
      : h("p.muted", "You are labelling as ", h("b", annotator), ".");
    showPage(
      guide.name,
      sheet(
        guide.name,
        guideText(guide),
        form(begin, who, h("div.actions", submit("Start labelling"))),
      ),
    );
  });
}

export function openGuide(guide) {
  const shortcuts = checkbox(!shortcutsOff.get());
  shortcuts.addEventListener("change", () => shortcutsOff.set(!shortcuts.checked));
  const hint =
    "Each key is shown on its button. Switch them off if they get in the way of a screen reader or dictation.";
  openDialog("Guide", guideText(guide), tick("Use single-key shortcuts", shortcuts, hint));
}
