// The review page: one session's conflicts, settled under the reviewer's name.

import { poll } from "../owner/poll.js";
import { conflictsView } from "../owner/sessions/conflicts.js";
import { connect, Problem } from "../shared/api.js";
import { fill, h, showPage } from "../shared/dom.js";
import { openOrExplain } from "../shared/failure.js";
import { clearFragment, fragment, keepReview } from "../shared/invitation.js";
import { card, heading, prose } from "../shared/parts.js";
import { fetchImagesWith } from "../shared/picture.js";
import { ignoreRepeatedPresses } from "../shared/presses.js";
import { lastReview, seat } from "../shared/storage.js";

const COUNTED = 100;

let offered = fragment().get("key");
if (offered) clearFragment();

async function acceptInvitation(key) {
  const identity = await connect(key).get("/me");
  if (identity.role !== "reviewer")
    throw new Problem(403, "This link is not an invitation to review.");
  history.replaceState(null, "", keepReview(key, identity));
}

function guideCard({ instructions, definitions }) {
  const meanings = Object.entries(definitions).map(([name, text]) => [
    h("dt", name),
    h("dd", prose(text)),
  ]);
  return (
    (instructions || meanings.length > 0) &&
    card(
      "What the annotators were told",
      instructions && h("p", prose(instructions)),
      meanings.length > 0 && h("dl.definitions", meanings),
    )
  );
}

async function openReview(api, path, reviewer) {
  const [body, banner] = [h("div.stack"), h("div.banner.below")];
  let view;

  async function refresh() {
    const { items, next_cursor } = await api.get(`${path}/conflicts`, { limit: COUNTED });
    if (view.showCount) view.showCount(items.length, next_cursor !== null);
    else if (items.length) await redraw();
  }

  async function redraw() {
    const why = "Rows on which annotators differ will be listed here.";
    view = await conflictsView({ api, path, why, refresh, redraw });
    fill(
      body,
      heading(view.guide.name, `You settle its conflicts as ${reviewer}.`),
      guideCard(view.guide),
      view.content,
    );
    await refresh();
  }

  await redraw();
  showPage(`Review · ${view.guide.name}`, body, banner);
  poll(new AbortController().signal, banner, refresh);
}

async function start() {
  if (offered) await acceptInvitation(offered);
  offered = null;
  if (!location.hash && lastReview.get()) history.replaceState(null, "", lastReview.get());
  const [session, reviewer] = ["session", "reviewer"].map((name) => fragment().get(name));
  const key = seat(session, reviewer).reviewerKey.get();
  if (!key) throw new Problem(403, "Open the link that the session's owner sent you.");
  const api = fetchImagesWith(connect(key));
  await openReview(api, `/sessions/${encodeURIComponent(session)}`, reviewer);
}

ignoreRepeatedPresses();
addEventListener("hashchange", () => location.reload());
openOrExplain(start);
