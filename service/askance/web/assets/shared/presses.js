// One press does one thing. Whatever a press brings up, such as the next row or a dialog's Delete
// button, must not be pressed in turn by a key that is still held or the rest of a double click.

export function ignoreRepeatedPresses() {
  function swallow(event) {
    event.preventDefault();
    event.stopPropagation();
  }
  const heldEnter = (event) =>
    event.repeat && event.key === "Enter" && !event.target.matches("textarea");
  const secondClick = (event) => event.detail > 1 && event.target.closest("button, [role=option]");
  addEventListener("keydown", (event) => heldEnter(event) && swallow(event), true);
  addEventListener("click", (event) => secondClick(event) && swallow(event), true);
}
