// The list of datasets, and one dataset.

import { button, toast } from "../../shared/actions.js";
import { askTo } from "../../shared/dialogs.js";
import { h } from "../../shared/dom.js";
import { count, counted, moment } from "../../shared/format.js";
import { heading, table } from "../../shared/parts.js";
import { embeddingStatus } from "./pretrained.js";
import { reading } from "./reading.js";
import { useOf } from "./rereading.js";
import { dropZone, uploads } from "./upload.js";

const PREVIEW_ROWS = 5;

export const newestFirst = (items) =>
  items.toSorted((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at));

export const size = ({ rows, columns }) =>
  `${counted(rows, "row")} · ${counted(columns.length, "column")}`;

export async function datasetsPage({ api }) {
  const datasets = newestFirst(await api.all("/datasets"));
  const line = ({ id, name, created_at, rows, labelled, classes }) => [
    h("a", { href: `#/datasets/${id}` }, name),
    moment(created_at),
    count(rows),
    count(labelled),
    count(classes.length),
  ];
  return [
    "Datasets",
    heading("Datasets", "The tables that sessions and studies draw their rows from."),
    datasets.length > 0 &&
      h(
        "section.card.list",
        table(
          "Datasets",
          ["Dataset", "Uploaded", "Rows", "Labelled", "Classes"],
          datasets.map(line),
          2,
        ),
      ),
    dropZone(api),
  ];
}

async function confirmDelete(api, { id, name }) {
  const sessions = await api.all("/sessions", { dataset_id: id });
  const answers = sessions.reduce((sum, session) => sum + session.answers, 0);
  async function save() {
    await api.remove(`/datasets/${id}`, { force: sessions.length > 0 });
    toast(`Deleted ${name}.`);
    location.hash = "/datasets";
  }
  const loss = sessions.length
    ? `${counted(sessions.length, "session")} with ${counted(answers, "answer")}, and `
    : "";
  askTo(
    { title: `Delete ${name}?`, verb: "Delete", danger: true, save },
    h("p", `That also deletes ${loss}any studies of it. This cannot be undone.`),
  );
}

export async function datasetPage({ api, signal }, id) {
  const [dataset, rows, use] = await Promise.all([
    api.get(`/datasets/${id}`),
    api.get(`/datasets/${id}/rows`, { limit: PREVIEW_ROWS }),
    uploads.has(id) && useOf(api, id),
  ]);
  const remove = button("Delete", () => confirmDelete(api, dataset), { style: ".danger" });
  return [
    dataset.name,
    heading(dataset.name, size(dataset), remove),
    embeddingStatus(api, signal, dataset),
    await reading(api, dataset, rows.items, use),
  ];
}
