// The labelling page: find out who is labelling what, brief them once, and open the desk.

import { connect, Problem } from "../shared/api.js";
import { h, showPage } from "../shared/dom.js";
import { openOrExplain } from "../shared/failure.js";
import { clearFragment, fragment, keepInvitation } from "../shared/invitation.js";
import { link, sheet } from "../shared/parts.js";
import { fetchImagesWith } from "../shared/picture.js";
import { ignoreRepeatedPresses } from "../shared/presses.js";
import { lastInvitation, ownerKey, seat } from "../shared/storage.js";
import { openDesk } from "./desk.js";
import { welcome } from "./guide.js";

let offered = fragment().get("key");
if (offered) clearFragment();

async function acceptInvitation(key) {
  const identity = await connect(key).get("/me");
  if (identity.role !== "annotator")
    throw new Problem(403, "This link is not an invitation to label.");
  history.replaceState(null, "", keepInvitation(key, identity));
}

async function start() {
  if (offered) await acceptInvitation(offered);
  offered = null;
  if (!location.hash && lastInvitation.get()) history.replaceState(null, "", lastInvitation.get());
  const [session, invited, named] = ["session", "invited", "as"].map((name) =>
    fragment().get(name),
  );
  const key = invited ? seat(session, invited).key.get() : ownerKey.get()?.key;
  if (!session || !key) return showUninvited();
  const api = fetchImagesWith(connect(key));
  const path = `/sessions/${encodeURIComponent(session)}`;
  const guide = await api.get(`${path}/guide`);
  const annotator = await welcome(api, guide, session, invited ?? named);
  if (!invited)
    history.replaceState(null, "", `#${new URLSearchParams({ session, as: annotator })}`);
  openDesk({
    api,
    path,
    guide,
    annotator,
    kept: seat(session, annotator),
    dashboard: !invited && `./#${path}`,
  });
}

function showUninvited() {
  const advice = h(
    "p",
    "Open the link that the session's owner sent you. It signs you in under your own name.",
  );
  showPage(
    "Invitation needed",
    sheet("You need an invitation", advice, h("div.actions", link("./", "I am the owner"))),
  );
}

ignoreRepeatedPresses();
addEventListener("hashchange", () => location.reload());
openOrExplain(start);
