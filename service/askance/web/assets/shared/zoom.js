// An image that fills the window, to zoom into and move by mouse, keyboard or touch.

import { openDialog } from "./dialogs.js";
import { h } from "./dom.js";

const STEP = 1.5;
const MOST_SCALE = 8;
const SHARP_SCALE = 4;
const WHEEL_RATE = 0.003;
const HINT = "Zoom with the wheel, a pinch, or + and −. Move by dragging or with the arrows.";

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** Where some pointers are on average, and how far apart the first two. */
function grip(pointers) {
  const [first, second = first] = pointers.values();
  return {
    x: (first.clientX + second.clientX) / 2,
    y: (first.clientY + second.clientY) / 2,
    span: Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY),
  };
}

/** `image` has loaded. */
export function openZoom(title, image) {
  const [width, height] = [image.naturalWidth || 1000, image.naturalHeight || 1000];
  const pointers = new Map();
  const level = h("output.muted");
  const stage = h("div.stage", { tabindex: 0, role: "group", "aria-label": HINT }, image);
  const fitting = () => Math.min(stage.offsetWidth / width, stage.offsetHeight / height);
  let scale = 0;

  function middle() {
    const box = stage.getBoundingClientRect();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  /** The part of the image that was at `from` comes to lie at `to`. */
  function zoom(wanted, from = middle(), to = from) {
    const before = image.getBoundingClientRect();
    scale = clamp(wanted, Math.min(fitting(), 1), Math.max(MOST_SCALE, STEP ** 3 * fitting()));
    image.style.width = `${Math.floor(width * scale)}px`;
    image.classList.toggle("sharp", scale >= SHARP_SCALE);
    level.value = `${Math.round(100 * scale)}%`;
    const after = image.getBoundingClientRect();
    const growth = after.width / before.width;
    stage.scrollBy(
      after.x + (from.x - before.x) * growth - to.x,
      after.y + (from.y - before.y) * growth - to.y,
    );
  }

  const [closer, further] = [() => zoom(scale * STEP), () => zoom(scale / STEP)];
  const fit = () => zoom(fitting());
  const keys = { "+": closer, "=": closer, "-": further, 0: fit };
  const gestures = {
    wheel(event) {
      event.preventDefault();
      zoom(scale * Math.exp(-WHEEL_RATE * event.deltaY), event);
    },
    dblclick: (event) => (scale > fitting() ? fit() : zoom(scale * STEP ** 2, event)),
    pointerdown(event) {
      stage.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, event);
    },
    pointermove(event) {
      if (!pointers.has(event.pointerId)) return;
      const before = grip(pointers);
      const after = grip(pointers.set(event.pointerId, event));
      zoom(scale * (before.span ? after.span / before.span : 1), before, after);
    },
    lostpointercapture: ({ pointerId }) => pointers.delete(pointerId),
  };
  for (const [name, react] of Object.entries(gestures))
    stage.addEventListener(name, react, { passive: false });

  const control = (text, name, onclick) =>
    h("button.small", { type: "button", "aria-label": name, onclick }, text);
  const dialog = openDialog(
    title,
    stage,
    h(
      "div.actions",
      control("−", "Zoom out", further),
      control("+", "Zoom in", closer),
      control("Fit", null, fit),
      level,
      h("small.muted", HINT),
    ),
  );
  dialog.classList.add("zoom");
  dialog.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key.startsWith("Arrow")) stage.focus();
    if (!ctrlKey && !metaKey) keys[key]?.();
  });
  stage.focus();
  fit();
}
