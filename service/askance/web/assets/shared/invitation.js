// Taking up an annotator's key.

import { lastInvitation, seat } from "./storage.js";

/** Keep the key, and return the fragment under which the labelling page finds it again. */
export function keepInvitation(key, { session_id: session, annotator }) {
  const fragment = `#${new URLSearchParams({ session, invited: annotator })}`;
  seat(session, annotator).key.set(key);
  lastInvitation.set(fragment);
  return fragment;
}

export const fragment = () => new URLSearchParams(location.hash.slice(1));

/** Take a secret out of the address bar and the tab's history. */
export const clearFragment = () => history.replaceState(null, "", location.pathname);
