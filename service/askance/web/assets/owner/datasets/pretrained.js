// Pretrained models: offering one for a dataset's texts or images, and following its embedding.

import { button } from "../../shared/actions.js";
import { fill, h } from "../../shared/dom.js";
import { count, counted, quotedList } from "../../shared/format.js";
import { callout, card, meter } from "../../shared/parts.js";
import { poll } from "../poll.js";

const MEDIA = {
  text: {
    title: "A pretrained text model",
    suits: ({ type, use, encoder }) => type === "text" && use === "learn" && !encoder,
    gain: "It knows what sentences mean, so it needs far fewer labels than counting words does.",
    meanwhile: "suggestions come from the words alone",
  },
  image: {
    title: "A pretrained image model",
    suits: ({ stored, use }) => stored && use !== "ignore",
    gain: "Without one, people can label the images, but nothing is learned from them.",
    meanwhile: "nothing is learned from the images",
  },
};

const fieldOf = (medium) => `${medium}_model`;
const isEmbedding = ({ embedded, rows }) => embedded !== null && embedded < rows;
const mediaOf = (dataset) => Object.keys(MEDIA).filter((m) => dataset[`${fieldOf(m)}_revision`]);

function offer(dataset, { name, reads, description, megabytes, source, needs }, choose, remark) {
  const { title, suits, gain } = MEDIA[reads];
  const columns = quotedList(dataset.columns.filter(suits).map((column) => column.name));
  const set = (text, model, style) =>
    button(text, () => choose({ [fieldOf(reads)]: model }), { style });
  if (dataset[fieldOf(reads)])
    return card(
      [title, set(`Do without the ${reads} model`, "", ".small")],
      h("p", h("b", dataset[fieldOf(reads)]), ` reads ${columns}.`),
    );
  return card(
    title,
    h("p", h("b", name), ` can read ${columns}. ${description} ${gain}`),
    h(
      "p.muted",
      `The server downloads ${megabytes} MB from ${source}, once. Your data stays on the server.`,
    ),
    remark && h("p.muted", remark),
    needs
      ? callout("info", h("p", "Install it on the server first, with ", h("code", needs), "."))
      : h("div.actions", set(`Use the ${reads} model`, name, ".primary")),
  );
}

/** A card for each recommended model that suits a column. `choose` gets the upload's field. */
export const modelOffers = (dataset, recommended, choose, remark) =>
  recommended
    .filter(({ reads }) => dataset.columns.some(MEDIA[reads].suits))
    .map((model) => offer(dataset, model, choose, remark));

/** The same where the page does not have the file: the server clones the dataset. */
export function cloneOffers(api, dataset, recommended) {
  async function clone(models) {
    const name = `${dataset.name.slice(0, 150)} (pretrained)`;
    const made = await api.create(`/datasets/${dataset.id}/clone`, { ...models, name });
    location.hash = `/datasets/${made.id}`;
  }
  const unused = recommended.filter(({ reads }) => !dataset[fieldOf(reads)]);
  const remark = "That makes a new dataset of these rows. This one and its sessions do not change.";
  return modelOffers(dataset, unused, clone, remark);
}

function status(dataset) {
  const { embedded, rows, embedding_error } = dataset;
  const media = mediaOf(dataset);
  const names = media.map((medium) => dataset[fieldOf(medium)]).join(" and ");
  if (!isEmbedding(dataset))
    return callout("good", `${names} has embedded all ${counted(rows, "row")}.`);
  if (embedding_error)
    return callout("warn", `Embedding has stopped, and will be tried again. ${embedding_error}`);
  const meanwhile = media.map((medium) => MEDIA[medium].meanwhile).join(", and ");
  const done = `${count(embedded)} of ${counted(rows, "row")}`;
  return callout(
    "info",
    h("p", `Embedding: ${done}. Labelling can start now. Until it is done, ${meanwhile}.`),
    meter("Embedding", embedded, rows),
  );
}

/** How far the embedding has come, kept current. With `onlyMeanwhile`, nothing once it is done. */
export function embeddingStatus(api, signal, dataset, { onlyMeanwhile = false } = {}) {
  if (!mediaOf(dataset).length || (onlyMeanwhile && !isEmbedding(dataset))) return null;
  const [shown, banner] = [h("div", status(dataset)), h("div")];
  let latest = dataset;
  poll(signal, banner, async () => {
    if (!isEmbedding(latest)) return;
    latest = await api.get(`/datasets/${dataset.id}`);
    fill(shown, status(latest));
  });
  return h("div", shown, banner);
}
