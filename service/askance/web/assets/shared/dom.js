// Building elements. Strings only ever become text nodes, so users' text stays text.

const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex]";

const nodes = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(element, classes, children) {
  const first = children[0];
  const attributes = first?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  element.classList.add(...classes);
  for (const child of nodes(children)) element.append(child);
  return element;
}

/** `h("button.primary", {onclick}, "Save")`. Empty children are dropped; `--x` sets a CSS variable. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, children);
}

export function svg(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, children);
}

export function fill(element, ...children) {
  element.replaceChildren();
  return build(element, [], children);
}

const identity = (element) =>
  `${element.tagName} ${element.dataset.role ?? element.ariaLabel ?? element.textContent}`;

/** Fill a live region again without losing the reader's focus, scrolling or open sections. */
export function refill(element, ...children) {
  const all = (selector) => [...element.querySelectorAll(selector)];
  const focused = element.contains(document.activeElement) && identity(document.activeElement);
  const scrolled = new Map(
    all(".scroll").map((box) => [identity(box), [box.scrollLeft, box.scrollTop]]),
  );
  const opened = new Set(all("details[open] > summary").map(identity));
  fill(element, ...children);
  for (const summary of all("summary"))
    summary.parentElement.open ||= opened.has(identity(summary));
  for (const box of all(".scroll")) box.scrollTo(...(scrolled.get(identity(box)) ?? [0, 0]));
  if (!focused) return;
  element.tabIndex = -1;
  (all(FOCUSABLE).find((found) => identity(found) === focused) ?? element).focus({
    preventScroll: true,
  });
}

/** Replace the page, and move a screen reader to its start. */
export function showPage(title, ...children) {
  const main = fill(document.getElementById("main"), ...children);
  document.title = `${title} · Askance`;
  (main.querySelector("[autofocus]") ?? main).focus({ preventScroll: true });
  scrollTo(0, 0);
}
