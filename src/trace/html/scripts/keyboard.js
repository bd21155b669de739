/* Shortcuts. Each presses the button that names it in its aria-keyshortcuts attribute. */

/** @param {KeyboardEvent} event */
function pressShortcut(event) {
  const isForBrowser = event.ctrlKey || event.metaKey || event.altKey;
  // Shift with an arrow scrolls the heap instead.
  const isShifted = event.shiftKey && event.key.length > 1;
  if (isForBrowser || isShifted || document.querySelector("dialog[open]")) {
    return;
  }
  const key = event.key === "+" ? "plus" : event.key.toLowerCase();
  const button = [...document.querySelectorAll("button")].find(({ ariaKeyShortcuts }) =>
    ariaKeyShortcuts?.toLowerCase().split(" ").includes(key),
  );
  if (button?.checkVisibility()) {
    event.preventDefault();
    button.click();
  }
}

/** @param {KeyboardEvent} event */
function scrollSideways({ key, shiftKey }) {
  const distance = { ArrowLeft: -80, ArrowRight: 80 }[key];
  if (shiftKey && distance) {
    document.getElementById("heap")?.scrollBy(distance, 0);
  }
}

export function startKeyboard() {
  addEventListener("keydown", pressShortcut);
  addEventListener("keydown", scrollSideways);
}
