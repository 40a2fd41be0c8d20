// Annotators are known by name alone, so two people under one name share their answers.

import { counted } from "./format.js";

/** Says how a name is in use in a session; null if it is free. It takes an owner's key. */
export async function nameInUse(api, session, name) {
  const [annotators, keys] = await Promise.all([
    api.all(`/sessions/${encodeURIComponent(session)}/annotators`),
    api.all("/keys", { session_id: session }),
  ]);
  const named = ({ annotator }) => annotator === name;
  const answers = annotators.find(named)?.answers;
  if (answers) return `“${name}” has given ${counted(answers, "answer")} in this session.`;
  return keys.some(named) ? `“${name}” has an invitation to this session already.` : null;
}
