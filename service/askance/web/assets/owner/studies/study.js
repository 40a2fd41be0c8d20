// One study: its progress, then its report.

import { button, toast } from "../../shared/actions.js";
import { askTo } from "../../shared/dialogs.js";
import { h, refill } from "../../shared/dom.js";
import { counted, moment, percent } from "../../shared/format.js";
import { callout, card, empty, heading, meter, waiting } from "../../shared/parts.js";
import { downloadButton } from "../download.js";
import { handsOff, poll } from "../poll.js";
import { statusBadge, underWay } from "./list.js";

/** The report, in a frame that runs no script and is as tall as its content. */
function reportFrame(html) {
  function onload() {
    const page = frame.contentDocument.documentElement;
    page.innerHTML = html;
    page.querySelector("h1")?.remove();
    new ResizeObserver(() =>
      frame.style.setProperty("height", `${page.offsetHeight + 2}px`),
    ).observe(page);
  }
  const frame = h("iframe.report", {
    title: "The study's report",
    sandbox: "allow-same-origin",
    src: "report-frame",
    onload,
  });
  return frame;
}

function results(api, { id, name }) {
  const path = `/studies/${id}`;
  const offer = (text, format) =>
    downloadButton(api, text, `${name}.${format}`, `${path}/report`, { format });
  const place = h("div", waiting("Drawing the report…"));
  api
    .file(`${path}/report`)
    .then(async (file) => refill(place, reportFrame(await file.text())))
    .catch((error) => refill(place, callout("bad", error.message)));
  const answers = downloadButton(
    api,
    "Every answer (CSV)",
    `${name}-answers.csv`,
    `${path}/answers`,
  );
  return [
    h(
      "div.actions",
      h("span.muted", "Download"),
      offer("Report (HTML)", "html"),
      offer("Table (CSV)", "csv"),
      offer("Data (JSON)", "json"),
      answers,
    ),
    place,
  ];
}

function body(api, study) {
  if (study.status === "done") return results(api, study);
  if (study.status === "failed") return callout("bad", study.error);
  if (study.status === "cancelled")
    return h("section.card", empty("This study was cancelled", "It has no report."));
  return card(
    study.status === "queued" ? "Waiting for a worker" : `${percent(study.progress)} done`,
    meter("Progress", study.progress, 1),
    h("p.muted", "The study carries on if you leave this page."),
    study.notes.map((note) => callout("info", note)),
  );
}

function confirmDelete(api, { id, name }) {
  async function save() {
    await api.remove(`/studies/${id}`);
    toast(`Deleted ${name}.`);
    location.hash = "/studies";
  }
  askTo(
    { title: `Delete ${name}?`, verb: "Delete", danger: true, save },
    h("p", "Its runs and its report go with it. This cannot be undone."),
  );
}

export async function studyPage({ api, signal }, id) {
  const [banner, page] = [h("div.banner"), h("div.stack")];
  let study;
  async function show(latest) {
    await handsOff();
    study = latest;
    const detail = `${counted(study.runs, "run")} over ${counted(study.seeds, "seed")} · started ${moment(study.created_at)}`;
    const action = underWay(study)
      ? button("Cancel the study", () => api.post(`/studies/${id}/cancel`).then(show))
      : button("Delete", () => confirmDelete(api, study), { style: ".danger" });
    refill(
      page,
      heading([study.name, " ", statusBadge(study)], detail, action),
      banner,
      body(api, study),
    );
  }
  const refresh = () => api.get(`/studies/${id}`).then(show);
  await refresh();
  poll(signal, banner, () => underWay(study) && refresh());
  return [study.name, page];
}
