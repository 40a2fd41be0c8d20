// Inviting annotators and reviewers to a session.

import { button } from "../../shared/actions.js";
import { askTo, confirmed } from "../../shared/dialogs.js";
import { h } from "../../shared/dom.js";
import { moment, words } from "../../shared/format.js";
import { field, nameInput } from "../../shared/forms.js";
import { nameInUse } from "../../shared/names.js";
import { callout, card, empty, table, unseen } from "../../shared/parts.js";
import { revokeButton, showIssued } from "../keys.js";

const ROLES = {
  annotator: { title: "Invite an annotator", work: "answers", may: "label this session" },
  reviewer: { title: "Invite a reviewer", work: "rulings", may: "settle this session's conflicts" },
};

const isSamePerson = (use) =>
  confirmed(
    { title: "That name is in use", verb: "It is the same person" },
    callout("warn", use),
    h(
      "p",
      "Whoever gets this link can see and change every answer under that name. To invite someone else, cancel and give them another name.",
    ),
  );

function invite({ api, session, refresh }, role) {
  const { title, work, may } = ROLES[role];
  const name = nameInput();
  async function save() {
    const annotator = name.value.trim();
    const use = role === "annotator" && (await nameInUse(api, session.id, annotator));
    if (use && !(await isSamePerson(use))) return false;
    const issued = await api.create("/keys", {
      role,
      session_id: session.id,
      annotator,
    });
    showIssued(
      `Invitation for ${annotator}`,
      `Send them this link. Whoever has it can ${may} under that name, and see nothing else.`,
      issued,
    );
    await refresh();
  }
  askTo(
    { title, verb: "Make the link", save },
    field("Their name", name, `Their ${work} are stored under it.`),
  );
}

export const inviteButton = (state, role, style = ".small") =>
  button(ROLES[role].title, () => invite(state, role), { style });

export function invitationsCard(state, keys) {
  const line = (key) => [
    key.annotator,
    words(key.role),
    moment(key.created_at),
    revokeButton(state.api, key, `the invitation of ${key.annotator}`, state.refresh),
  ];
  return card(
    [
      "Invitations",
      h(
        "div.actions",
        inviteButton(state, "reviewer"),
        inviteButton(state, "annotator", ".small.primary"),
      ),
    ],
    keys.length
      ? table("Invitations", ["Name", "Role", "Invited", unseen("Revoke")], keys.map(line), 3)
      : empty(
          "Nobody is invited yet",
          "Each colleague gets a link of their own. They need no account.",
        ),
  );
}
