// A row's image: large or as a thumbnail, and a press away from the zoom.

import { button } from "./actions.js";
import { fill, h } from "./dom.js";
import { cell } from "./format.js";
import { openZoom } from "./zoom.js";

const ELSEWHERE = /^(https?:\/\/|data:image\/)/i;
const STORED = /^\/v1(\/images\/[0-9a-f]+)$/;
const THUMBNAIL_PIXELS = 160;
const THUMBNAILS_KEPT = 500;

const loading = new WeakMap();
const thumbnails = new Map();
let api;

/** A stored image needs a key, which an `img` cannot send. So a page says whose calls fetch it. */
export const fetchImagesWith = (connection) => (api = connection);

export const canShow = (address) => STORED.test(address) || ELSEWHERE.test(address);

/** Resolves once every picture inside `element` is on screen, or has failed. */
export const picturesShown = (element) =>
  Promise.allSettled([...element.querySelectorAll(".picture")].map((one) => loading.get(one)));

/** The image's file if it is stored, and otherwise its address. */
const fetched = async (address, size) =>
  STORED.test(address) ? api.file(STORED.exec(address)[1], { size }) : address;

async function loaded(source, alt) {
  const src = source instanceof Blob ? URL.createObjectURL(source) : source;
  const image = h("img", { src, alt, draggable: "false" });
  await new Promise((resolve, reject) => Object.assign(image, { onload: resolve, onerror: reject }))
    .catch(() => Promise.reject(new Error("The image cannot be shown.")))
    .finally(() => source instanceof Blob && URL.revokeObjectURL(src));
  return image;
}

/** A click leaves the focus where it was, so that the class search still has it afterwards. */
function zoomButton(name, source, key) {
  const zoom = async () => openZoom(name, await loaded(await source(), name));
  const control = button("", zoom, { style: ".zoomable", name: `Zoom into ${name}` });
  control.addEventListener("mousedown", (event) => event.preventDefault());
  control.ariaKeyShortcuts = key ?? null;
  return control;
}

/** `key` is the shortcut that opens the zoom, if the page has one. */
export function picture(name, address, key) {
  const place = h("div");
  const hint = key && canShow(address) && h("span.zoom-key", ` · ${key} zooms in`);
  const figure = h("figure.picture", h("figcaption", name, hint), place);
  const failure = (...more) => fill(place, h("div.callout.warn", ...more));

  async function show() {
    const source = await fetched(address);
    const image = await loaded(source, name);
    const control = fill(zoomButton(name, () => source, key), image);
    control.style.setProperty("--width", image.naturalWidth || 1000);
    control.style.setProperty("--ratio", image.naturalWidth / image.naturalHeight || 1);
    fill(place, control);
  }

  function load() {
    const unknown = `This image cannot be shown: ${cell(address).slice(0, 300)}`;
    if (!canShow(address)) return failure(h("p", unknown));
    const explain = ({ message }) =>
      failure(h("p", STORED.test(address) ? message : unknown), button("Try again", load));
    fill(place, h("div.awaited"));
    loading.set(figure, show().catch(explain));
  }

  load();
  return figure;
}

function smallFile(address) {
  if (thumbnails.size > THUMBNAILS_KEPT) thumbnails.clear();
  if (!thumbnails.has(address)) {
    thumbnails.set(address, fetched(address, THUMBNAIL_PIXELS));
    thumbnails.get(address).catch(() => thumbnails.delete(address));
  }
  return thumbnails.get(address);
}

/** For a list. It is fetched when it scrolls into view. `file` is its path, for the owner. */
export function thumbnail(name, address, file) {
  const control = zoomButton(file ?? name, () => fetched(address));
  const watcher = new IntersectionObserver(async (entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    watcher.disconnect();
    const image = smallFile(address).then((source) => loaded(source, name));
    fill(control, await image.catch(() => "?"));
  });
  watcher.observe(control);
  return h("span.thumbnail", control, file && h("span.clip", { title: file }, file));
}

/** A table's cell for a row as the API lists it: a thumbnail, or else what `text` makes of it. */
export function cellView({ name, type }, { values, files }, text) {
  const [value, file] = [values[name], files?.[name]];
  return type === "image" && canShow(value) ? thumbnail(name, value, file) : text(file ?? value);
}
