// Getting an owner key into this browser, and out again.

import { connect, Problem } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { field, form, nameInput, submit } from "../shared/forms.js";
import { clearFragment, fragment, keepInvitation, keepReview } from "../shared/invitation.js";
import { callout, sheet } from "../shared/parts.js";
import { fetchImagesWith } from "../shared/picture.js";
import { ownerKey } from "../shared/storage.js";

let linkFailure = null;

async function exchange(token) {
  const { key, id } = await connect(token).post("/sign-in");
  ownerKey.set({ key, id });
}

/** Keep a key only once the service knows it, so that a bad one never displaces a good one. */
async function adopt(key) {
  const identity = await connect(key).get("/me");
  if (identity.role === "owner") ownerKey.set({ key });
  else if (identity.role === "reviewer") location.assign(`review${keepReview(key, identity)}`);
  else location.assign(`label${keepInvitation(key, identity)}`);
}

const useSecret = (secrets) =>
  secrets.has("signin") ? exchange(secrets.get("signin")) : adopt(secrets.get("key"));

/** Use the secret in the address, if there is one. If it fails, a stored key may still work. */
export async function takeLink() {
  const secrets = fragment();
  if (!secrets.has("signin") && !secrets.has("key")) return;
  clearFragment();
  linkFailure = await useSecret(secrets).then(
    () => null,
    (error) => error,
  );
}

export function signIn() {
  const stored = ownerKey.get();
  return stored && fetchImagesWith(connect(stored.key));
}

/** Forget the key. One that was made for this browser is revoked too. */
export async function signOut(api) {
  const id = ownerKey.get()?.id;
  ownerKey.clear();
  linkFailure = null;
  if (id) await api.remove(`/keys/${id}`).catch(() => {});
}

async function usePasted(text) {
  const inLink = /#((?:signin|key)=\S+)$/.exec(text);
  const secrets = new URLSearchParams(inLink ? inLink[1] : { key: text });
  if (/[^ -~]/.test(text))
    throw new Problem(401, "That is not a key: it has characters that no key has.");
  await useSecret(secrets);
}

export function signInPage(then) {
  const key = nameInput({ type: "password", autofocus: true, maxlength: null });
  const failure =
    linkFailure &&
    (linkFailure.passing
      ? linkFailure.message
      : "That link has been used already, or is no longer valid.");
  return [
    "Sign in",
    sheet(
      "Sign in",
      failure && callout("warn", failure),
      h(
        "p",
        "Open the link that Askance printed when it started. To print a new one, run ",
        h("code", "askance key --link"),
        " on its machine.",
      ),
      form(
        () => usePasted(key.value.trim()).then(then),
        field("Or paste a key", key),
        h("div.actions", submit("Sign in")),
      ),
    ),
  ];
}
