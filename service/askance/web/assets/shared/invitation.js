// Taking up an annotator's or a reviewer's key.

import { lastInvitation, lastReview, seat } from "./storage.js";

/** Keep the key, and return the fragment under which the labelling page finds it again. */
export function keepInvitation(key, { session_id: session, annotator }) {
  const fragment = `#${new URLSearchParams({ session, invited: annotator })}`;
  seat(session, annotator).key.set(key);
  lastInvitation.set(fragment);
  return fragment;
}

/** The same for a reviewer's key and the review page. */
export function keepReview(key, { session_id: session, annotator: reviewer }) {
  const fragment = `#${new URLSearchParams({ session, reviewer })}`;
  seat(session, reviewer).reviewerKey.set(key);
  lastReview.set(fragment);
  return fragment;
}

export const fragment = () => new URLSearchParams(location.hash.slice(1));

/** Take a secret out of the address bar and the tab's history. */
export const clearFragment = () => history.replaceState(null, "", location.pathname);
