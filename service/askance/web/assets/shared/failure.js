// The page for an invitation that cannot be opened.

import { button } from "./actions.js";
import { h, showPage } from "./dom.js";
import { sheet } from "./parts.js";

/** Run `start`. If it fails, say why, and offer another try where that may help. */
export const openOrExplain = (start) => start().catch((error) => showFailure(error, start));

function showFailure(error, start) {
  const refused = error.status === 401;
  const title = refused ? "This link no longer works" : "The session cannot be opened";
  const reason = refused
    ? "Its key was revoked or is incomplete. Ask the session's owner for a new link."
    : error.message;
  const retry =
    error.passing &&
    h(
      "div.actions",
      button("Try again", () => openOrExplain(start), { style: ".primary" }),
    );
  showPage(title, sheet(title, h("p", { role: "alert" }, reason), retry));
}
