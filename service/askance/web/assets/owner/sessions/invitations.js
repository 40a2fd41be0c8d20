// Inviting annotators to a session.

import { button } from "../../shared/actions.js";
import { askTo, confirmed } from "../../shared/dialogs.js";
import { h } from "../../shared/dom.js";
import { moment } from "../../shared/format.js";
import { field, nameInput } from "../../shared/forms.js";
import { nameInUse } from "../../shared/names.js";
import { callout, card, empty, table, unseen } from "../../shared/parts.js";
import { revokeButton, showIssued } from "../keys.js";

const isSamePerson = (use) =>
  confirmed(
    { title: "That name is in use", verb: "It is the same person" },
    callout("warn", use),
    h(
      "p",
      "Whoever gets this link can see and change every answer under that name. To invite someone else, cancel and give them another name.",
    ),
  );

function invite({ api, session, refresh }) {
  const name = nameInput();
  async function save() {
    const annotator = name.value.trim();
    const use = await nameInUse(api, session.id, annotator);
    if (use && !(await isSamePerson(use))) return false;
    const issued = await api.create("/keys", {
      role: "annotator",
      session_id: session.id,
      annotator,
    });
    showIssued(
      `Invitation for ${annotator}`,
      "Send them this link. Whoever has it can label this session under that name, and see nothing else.",
      issued,
    );
    await refresh();
  }
  askTo(
    { title: "Invite an annotator", verb: "Make the link", save },
    field("Their name", name, "Their answers are stored under it."),
  );
}

export function invitationsCard(state, keys) {
  const line = (key) => [
    key.annotator,
    moment(key.created_at),
    revokeButton(state.api, key, `the invitation of ${key.annotator}`, state.refresh),
  ];
  return card(
    [
      "Invitations",
      button("Invite an annotator", () => invite(state), { style: ".small.primary" }),
    ],
    keys.length
      ? table("Invitations", ["Annotator", "Invited", unseen("Revoke")], keys.map(line), 2)
      : empty(
          "Nobody is invited yet",
          "Each colleague gets a link of their own. They need no account.",
        ),
  );
}
