// Keys: making one, showing it once, listing and revoking.

import { button, toast } from "../shared/actions.js";
import { askTo, openDialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { moment } from "../shared/format.js";
import { field, input, nameInput } from "../shared/forms.js";
import { badge, callout, empty, heading, table, unseen } from "../shared/parts.js";
import { ownerKey } from "../shared/storage.js";

const LOOPBACK = /^(localhost|127\.|\[::1\]|0\.0\.0\.0)/;

function copyable(name, value) {
  const box = input({ value, readonly: true, onfocus: () => box.select() });
  async function copy() {
    box.select();
    // The clipboard API exists only on HTTPS and loopback, and teams often use neither.
    await (navigator.clipboard?.writeText(value) ?? document.execCommand("copy"));
    copier.textContent = "Copied";
  }
  const copier = button("Copy", copy);
  return h("div.inline", field(name, box), copier);
}

export function showIssued(title, advice, { link, key, role }) {
  const local = role !== "owner" && LOOPBACK.test(new URL(link).hostname);
  openDialog(
    title,
    h("p", advice, " It is shown only this once."),
    copyable("Link", link),
    role === "owner" && copyable("Key", key),
    local &&
      callout(
        "warn",
        h(
          "p",
          "This link works only on the machine that runs Askance. For colleagues elsewhere, start it with ",
          h("code", "--host"),
          " and ",
          h("code", "--public-url"),
          ".",
        ),
      ),
  );
}

export function revokeButton(api, key, name, then) {
  async function save() {
    await api.remove(`/keys/${key.id}`);
    toast(`Revoked ${name}.`);
    await then();
  }
  const ask = () =>
    askTo(
      { title: `Revoke ${name}?`, verb: "Revoke", danger: true, save },
      h("p", "It stops working at once. Answers given with it are kept."),
    );
  return button("Revoke", ask, { style: ".small.danger", name: `Revoke ${name}` });
}

export async function keysPage({ api, reload }) {
  const keys = (await api.all("/keys")).filter(({ role }) => role === "owner");
  function create() {
    const name = nameInput();
    async function save() {
      const issued = await api.create("/keys", { role: "owner", name: name.value.trim() });
      await reload();
      showIssued("New owner key", "Whoever has this key can see and change everything.", issued);
    }
    askTo({ title: "New owner key", verb: "Make the key", save }, field("What is it for?", name));
  }
  function line(key) {
    const name = key.name ?? key.id;
    const mine = key.id === ownerKey.get()?.id && badge("This browser");
    return [
      [name, " ", mine],
      moment(key.created_at),
      key.expires_at ? moment(key.expires_at) : "Never",
      revokeButton(api, key, `the key “${name}”`, reload),
    ];
  }
  const list = keys.length
    ? table("Owner keys", ["Key", "Made", "Expires", unseen("Revoke")], keys.map(line), 3)
    : empty("No stored keys", "Make one for a script or a second owner.");
  return [
    "Keys",
    heading(
      "Owner keys",
      "For scripts, tools and other owners. Annotators and reviewers are invited from their session.",
      button("New key", create, { style: ".primary" }),
    ),
    h("section.card", list),
  ];
}
