// What an annotator is told: before their first row, when it changes, and whenever they ask.

import { closed, confirmed, openDialog } from "../shared/dialogs.js";
import { h, showPage } from "../shared/dom.js";
import { quotedList } from "../shared/format.js";
import { checkbox, field, form, nameInput, submit, tick } from "../shared/forms.js";
import { nameInUse } from "../shared/names.js";
import { callout, sheet } from "../shared/parts.js";
import { ownerName, seat, shortcutsOff } from "../shared/storage.js";
import { DIGIT_KEYS, digitsFor } from "./choices.js";
import { keyCap } from "./shortcuts.js";

const briefing = ({ instructions, classes, definitions, notice }) =>
  JSON.stringify({ instructions, classes, definitions, notice });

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

/** What differs between two guides, in words. */
function changes(before, { instructions, classes, definitions, notice }) {
  const added = classes.filter((name) => !before.classes.includes(name));
  const gone = before.classes.filter((name) => !classes.includes(name));
  const moved = classes.some((name, at) => !added.includes(name) && before.classes[at] !== name);
  const redefined = classes.filter(
    (name) => !added.includes(name) && before.definitions[name] !== definitions[name],
  );
  const lines = [
    added.length > 0 && `New among the classes: ${quotedList(added)}.`,
    gone.length > 0 && `No longer among the classes: ${quotedList(gone)}.`,
    moved && "The classes are in a new order, so check their numbers.",
    redefined.length > 0 && `The definition has changed for ${quotedList(redefined)}.`,
    before.instructions !== instructions && "The instructions have changed.",
    before.notice !== notice && "The way that answers are checked has changed.",
  ].filter(Boolean);
  const digits = digitsFor(classes);
  const keys =
    (moved || added.length + gone.length > 0) &&
    classes.length <= DIGIT_KEYS.length &&
    h(
      "ul.keys",
      { "aria-label": "Keys" },
      classes.map((name, at) => h("li", keyCap(digits[at]), name)),
    );
  return [
    lines.length > 0 &&
      callout(
        "warn",
        h(
          "ul",
          lines.map((line) => h("li", line)),
        ),
      ),
    keys,
  ];
}

/** Resolves once the annotator has seen what changed in the middle of their work. */
export async function announceChanges(before, guide, kept) {
  if (briefing(before) === briefing(guide)) return;
  const onward = h("button.primary", { onclick: () => dialog.close() }, "Carry on");
  const dialog = openDialog(
    "The guide has changed",
    changes(before, guide),
    guideText(guide),
    h("div.actions.end", onward),
  );
  // On no button: an Enter or a Space that was meant for the next row would close it unread.
  dialog.tabIndex = -1;
  dialog.focus();
  await closed(dialog);
  kept.briefing.set(briefing(guide));
}

const isTheirName = (use) =>
  confirmed(
    { title: "That name is in use", verb: "That is me" },
    callout("warn", use),
    h(
      "p",
      "Your answers would count as theirs. If that is someone else, cancel and choose another name.",
    ),
  );

/** Resolves to the annotator's name once they have been briefed. The owner types theirs here. */
export function welcome(api, guide, session, annotator) {
  const briefed = annotator && seat(session, annotator).briefing.get();
  if (briefed === briefing(guide)) return annotator;
  const before = JSON.parse(briefed ?? "{}");
  return new Promise((resolve) => {
    const name = !annotator && nameInput({ value: ownerName.get(), autofocus: true });
    async function begin() {
      const chosen = annotator ?? name.value.trim();
      const isNewHere = name && !seat(session, chosen).briefing.get();
      const use = isNewHere && (await nameInUse(api, session, chosen));
      if (use && !(await isTheirName(use))) return;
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
        before.classes && changes(before, guide),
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
  return openDialog("Guide", guideText(guide), tick("Use single-key shortcuts", shortcuts, hint));
}
