// The list of studies.

import { h, refill } from "../../shared/dom.js";
import { count, moment, percent, words } from "../../shared/format.js";
import { badge, empty, heading, link, table } from "../../shared/parts.js";
import { newestFirst } from "../datasets/pages.js";
import { handsOff, poll } from "../poll.js";

export const ABOUT =
  "A study lets simulated or recorded annotators label a dataset, and measures what each bias costs.";

const TONES = { done: "good", failed: "bad", running: "info" };

export const underWay = ({ status }) => status === "queued" || status === "running";

export const statusBadge = ({ status, progress }) =>
  badge(status === "running" ? `Running: ${percent(progress)}` : words(status), TONES[status]);

export async function studiesPage({ api, signal }) {
  const [banner, list] = [h("div.banner"), h("section.card.list")];
  const line = (study) => [
    h("a", { href: `#/studies/${study.id}` }, study.name),
    moment(study.created_at),
    statusBadge(study),
    count(study.runs),
  ];
  let studies;
  async function refresh() {
    studies = newestFirst(await api.all("/studies"));
    await handsOff();
    refill(
      list,
      studies.length
        ? table("Studies", ["Study", "Started", "Status", "Runs"], studies.map(line), 3)
        : empty(
            "No studies yet",
            "Start one on a demo, or on a table of yours that has a label on every row.",
          ),
    );
  }
  await refresh();
  poll(signal, banner, () => studies.some(underWay) && refresh());
  return [
    "Studies",
    heading("Studies", ABOUT, link("#/studies/new", "New study", ".primary")),
    banner,
    list,
  ];
}
