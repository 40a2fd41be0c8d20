// What this browser remembers. Each invitation has its own entry, apart from the owner's key.

function entry(...names) {
  const name = ["askance", ...names.map(encodeURIComponent)].join("/");
  return {
    get: () => JSON.parse(localStorage.getItem(name)),
    set: (value) => localStorage.setItem(name, JSON.stringify(value)),
    clear: () => localStorage.removeItem(name),
  };
}

/** `{key, id}`; the id is known where the key was made for this browser. */
export const ownerKey = entry("owner");
export const ownerName = entry("owner-name");
export const lastInvitation = entry("last-invitation");
export const lastReview = entry("last-review");
export const shortcutsOff = entry("shortcuts-off");

/** What is kept for one annotator or reviewer of one session. */
export const seat = (session, annotator) => ({
  key: entry(session, annotator, "key"),
  reviewerKey: entry(session, annotator, "reviewer-key"),
  briefing: entry(session, annotator, "briefing"),
  unsent: entry(session, annotator, "unsent"),
  recent: entry(session, annotator, "recent"),
});
