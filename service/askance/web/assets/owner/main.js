// The owner's pages: sign in, then show the page that the address's fragment names.

import { button } from "../shared/actions.js";
import { fill, h, showPage } from "../shared/dom.js";
import { link, sheet } from "../shared/parts.js";
import { ignoreRepeatedPresses } from "../shared/presses.js";
import { auditPage } from "./audits/page.js";
import { datasetPage, datasetsPage } from "./datasets/pages.js";
import { keysPage } from "./keys.js";
import { sessionPage } from "./sessions/dashboard.js";
import { sessionsPage } from "./sessions/list.js";
import { newSessionPage } from "./sessions/new.js";
import { signIn, signInPage, signOut, takeLink } from "./sign-in.js";
import { startPage } from "./start.js";
import { studiesPage } from "./studies/list.js";
import { newStudyPage } from "./studies/new.js";
import { studyPage } from "./studies/study.js";

const SECTIONS = {
  sessions: "Sessions",
  datasets: "Datasets",
  studies: "Studies",
  audit: "Audit",
  keys: "Keys",
};

// A page gets `{api, signal, reload}` and the parts of its address, and resolves to a title and content.
// The signal fires when the reader leaves it.
const ROUTES = [
  [/^\/?(?:sessions)?$/, "sessions", sessionsPage],
  [/^\/sessions\/new$/, "sessions", startPage],
  [/^\/sessions\/new\/([\w-]+)$/, "sessions", newSessionPage],
  [/^\/sessions\/([\w-]+)(?:\/(\w+))?$/, "sessions", sessionPage],
  [/^\/datasets$/, "datasets", datasetsPage],
  [/^\/datasets\/([\w-]+)$/, "datasets", datasetPage],
  [/^\/studies$/, "studies", studiesPage],
  [/^\/studies\/new(?:\/([\w-]+))?$/, "studies", newStudyPage],
  [/^\/studies\/([\w-]+)$/, "studies", studyPage],
  [/^\/audit$/, "audit", auditPage],
  [/^\/keys$/, "keys", keysPage],
  [/^/, null, () => trouble("There is no such page", "Check the address.")],
];

let visit = new AbortController();

function trouble(title, reason, retry) {
  const actions = h(
    "div.actions",
    retry && button("Try again", route, { style: ".primary" }),
    link("#/", "All sessions"),
  );
  return [title, sheet(title, h("p", { role: "alert" }, reason), actions)];
}

function showBar(api, current) {
  const entry = ([section, name]) =>
    h("a", { href: `#/${section}`, "aria-current": section === current && "page" }, name);
  const leave = api && button("Sign out", () => signOut(api).then(route), { style: ".quiet" });
  fill(
    document.getElementById("bar"),
    api && h("nav", { "aria-label": "Main" }, Object.entries(SECTIONS).map(entry)),
    leave,
  );
}

function signedOut() {
  showBar(null);
  return signInPage(route);
}

async function content(signal) {
  await takeLink();
  const api = signIn();
  if (!api) return signedOut();
  const path = location.hash.slice(1);
  const [pattern, section, page] = ROUTES.find(([pattern]) => pattern.test(path));
  showBar(api, section);
  return page({ api, signal, reload: route }, ...path.match(pattern).slice(1));
}

async function route() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const main = document.getElementById("main");
  main.ariaBusy = "true";
  const failed = (error) =>
    error.status === 401
      ? signedOut()
      : trouble("This page cannot be shown", error.message, error.status !== 404);
  const page = await content(signal).catch(failed);
  if (signal.aborted) return;
  main.ariaBusy = null;
  showPage(...page);
}

ignoreRepeatedPresses();
addEventListener("hashchange", route);
// A file dropped beside its target would otherwise replace the page.
for (const type of ["dragover", "drop"])
  addEventListener(
    type,
    (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
  );
route();
