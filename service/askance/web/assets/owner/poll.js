// Keeping a page current without loading the service.

import { fill } from "../shared/dom.js";
import { callout } from "../shared/parts.js";

const PAUSE_MS = 1500;
const REST_PER_WORK = 4;

let press = null;

addEventListener("pointerdown", () => (press ??= Promise.withResolvers()));
for (const type of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
  addEventListener(type, () => {
    if (press) setTimeout(press.resolve);
    press = null;
  });
}

/** Resolves once no click is half made: a redraw between press and release would swallow it. */
export const handsOff = () => press?.promise;

/** Whether the pointer rests on a button in `element`. A finger leaves its last target hovered. */
export const isPointingIn = (element) =>
  matchMedia("(hover: hover)").matches && element.querySelector("button:hover") !== null;

/**
 * Call `refresh` again and again while the page is in view, and show in `banner` when it fails.
 * Calls never overlap, and a slow one earns a longer rest.
 */
export async function poll(signal, banner, refresh) {
  for (let rest = PAUSE_MS; ;) {
    await new Promise((resolve) => setTimeout(resolve, rest));
    if (signal.aborted) return;
    const started = performance.now();
    try {
      if (!document.hidden && !document.querySelector("dialog[open]")) await refresh();
      fill(banner);
    } catch (error) {
      if (!banner.hasChildNodes())
        fill(banner, callout("bad", `What you see may be out of date. ${error.message}`));
    }
    rest = Math.max(PAUSE_MS, REST_PER_WORK * (performance.now() - started));
  }
}
