/* Making elements. A trace's text only ever becomes text nodes and attribute values. */

/** @typedef {Node | string | false | undefined} Child  What is false or undefined is left out. */

/** @param {Child[]} children */
const present = (children) => children.filter((child) => child !== false && child !== undefined);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {Child[]} children
 */
export function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  if (classes) {
    made.className = classes;
  }
  made.append(...present(children));
  return made;
}

/**
 * @param {string} tag  Of an SVG element.
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function graphic(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, String(value));
  }
  made.append(...present(children));
  return made;
}

/**
 * An element that page.html is known to have.
 * @param {string} id
 */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Replaces what an element holds. If that had the focus, its successor of the same id gets it.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement?.id;
  parent.replaceChildren(...present(children));
  if (focused) {
    document.getElementById(focused)?.focus({ preventScroll: true });
  }
}

/**
 * The names whose conditions hold, as a class attribute.
 * @param {Record<string, unknown>} conditions
 */
export const classesIf = (conditions) =>
  Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");

/**
 * Scrolls `pane`, and nothing around it, as little as shows the elements. If they do not all
 * fit, the first ones win.
 * @param {HTMLElement} pane
 * @param {Element[]} elements
 * @param {number} margin  To leave around them.
 */
export function reveal(pane, elements, margin = 24) {
  const origin = pane.getBoundingClientRect();
  let right = 0;
  let down = 0;
  for (const box of elements.map((each) => each.getBoundingClientRect()).reverse()) {
    right = Math.max(right, box.right + margin - origin.left - pane.clientWidth);
    right = Math.min(right, box.left - margin - origin.left);
    down = Math.max(down, box.bottom + margin - origin.top - pane.clientHeight);
    down = Math.min(down, box.top - margin - origin.top);
  }
  pane.scrollBy(right, down);
}
