// Gets a call through to the service, however long that takes, and says so meanwhile.

import { fill, h } from "../shared/dom.js";
import { callout } from "../shared/parts.js";

const REPLY_PATIENCE_MS = 60_000;
const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 15_000;

/** Repeating is safe for every call of the loop: the same answer twice is one answer. */
export function courier(api, banner) {
  const apologise = (trouble, error, ms) =>
    new Promise((resolve) => {
      if (!banner.querySelector(".retrying")) {
        const words = h("p", h("b", trouble), ` ${error.message} This page keeps trying.`);
        fill(banner, h("div.retrying", callout("bad", words, h("button", "Try now"))));
      }
      banner.querySelector("button").onclick = resolve;
      setTimeout(resolve, ms);
    });

  /** Resolves to the reply, or throws the service's refusal. `trouble` says what has not happened yet. */
  async function deliver(call, trouble) {
    for (let ms = FIRST_PAUSE_MS; ; ms = Math.min(2 * ms, LONGEST_PAUSE_MS)) {
      try {
        const reply = await call(AbortSignal.timeout(REPLY_PATIENCE_MS));
        banner.querySelector(".retrying")?.remove();
        return reply;
      } catch (error) {
        if (!error.passing) throw error;
        await apologise(trouble, error, ms);
      }
    }
  }

  return {
    get: (path, trouble) => deliver((signal) => api.get(path, {}, signal), trouble),
    post: (path, body, trouble) => deliver((signal) => api.post(path, body, signal), trouble),
  };
}
