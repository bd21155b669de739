/* Checks on a picture as the browser really laid it out. They know nothing of the layout code. */

/**
 * Steps to the end and back again, and lists what is wrong on the way. It runs inside the page.
 * @returns {{steps: number, arrows: number, faults: string[]}}
 */
export function inspectEveryStep() {
  /** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
  /** @type {string[]} */
  const faults = [];
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  const [[next], [back], [position], [sheet]] = ["#next", "#back", "#position", "#sheet"].map(all);

  /** @type {(isWrong: boolean, what: string) => unknown} */
  const faultIf = (isWrong, what) => isWrong && faults.push(`${position.textContent}: ${what}`);
  /** @type {(a: Box, b: Box, slack: number) => boolean} */
  const meet = (a, b, slack) =>
    a.left < b.right + slack &&
    b.left < a.right + slack &&
    a.top < b.bottom + slack &&
    b.top < a.bottom + slack;
  /** @type {(inner: Box, outer: Box) => boolean} */
  const within = (inner, outer) =>
    Math.min(inner.left - outer.left, outer.right - inner.right) > -1 &&
    Math.min(inner.top - outer.top, outer.bottom - inner.bottom) > -1;

  /** @param {Map<string | undefined, DOMRect>} boxes */
  function inspectCards(boxes) {
    for (const card of all(".card")) {
      const { key } = card.dataset;
      const box = card.getBoundingClientRect();
      boxes.forEach((other, name) => faultIf(meet(box, other, 0), `${key} overlaps ${name}`));
      boxes.set(key, box);
      faultIf(!within(box, sheet.getBoundingClientRect()), `${key} is off the sheet`);
      const spills = card.scrollHeight > card.offsetHeight || card.scrollWidth > card.offsetWidth;
      faultIf(spills, `the contents of ${key} spill out of it`);
    }
    for (const part of all(".clipped")) {
      const text = part.textContent;
      faultIf(text.length < 14 && part.scrollWidth > part.clientWidth, `${text} is cut short`);
    }
  }

  /**
   * The smallest box around each piece of an arrow's line, from its tail on.
   * @param {SVGPathElement} line
   */
  function piecesOf(line) {
    const points = [...(line.getAttribute("d") ?? "").matchAll(/([-\d.]+) ([-\d.]+)/g)].map(
      ([, x, y]) => new DOMPoint(+x, +y).matrixTransform(line.getScreenCTM() ?? undefined),
    );
    return points
      .slice(1)
      .map(({ x, y }, i) => new DOMRect(x, y, points[i].x - x, points[i].y - y));
  }

  /** @param {Map<string | undefined, DOMRect>} boxes */
  function inspectArrows(boxes) {
    for (const arrow of all(".arrow")) {
      const { from, to } = arrow.dataset;
      const name = `the arrow from ${from} to ${to}`;
      /** @type {(selector: string, key: string | undefined) => boolean} */
      const touches = (selector, key) => {
        const [part, box] = [arrow.querySelector(selector), boxes.get(key)];
        return Boolean(part && box && meet(part.getBoundingClientRect(), box, 1));
      };
      faultIf(!touches(".tail", from) || !touches(".head", to), `${name} misses a box`);
      const line = /** @type {SVGPathElement} */ (arrow.querySelector(".line"));
      piecesOf(line).forEach((piece, index) => {
        faultIf(!within(piece, sheet.getBoundingClientRect()), `${name} is off the sheet`);
        for (const [key, box] of boxes) {
          faultIf(meet(piece, box, 0) && (index > 0 || key !== from), `${name} crosses ${key}`);
        }
      });
    }
    const pointers = all(".card:not(.freed) .zval.pointer").length;
    faultIf(all(".arrow").length < pointers, "a pointer has no arrow");
  }

  /** @type {Map<string | undefined, string>} */
  let places = new Map();
  /** @param {Map<string | undefined, DOMRect>} boxes */
  function inspectPlaces(boxes) {
    const origin = sheet.getBoundingClientRect();
    const before = places;
    places = new Map();
    for (const [key, { x, y }] of boxes) {
      const place = [x - origin.x, y - origin.y, origin.width].map((n) => n.toFixed(1)).join();
      faultIf((before.get(key) ?? place) !== place, `${key} moved`);
      places.set(key, place);
    }
  }

  const content = () => all("#canvas, #telling, #output, #c, .current").map((e) => e.innerHTML);
  const isStep = () => position.textContent.startsWith("Step");
  const seen = [];
  let arrows = 0;
  for (all("#first")[0].click(); ; next.click()) {
    if (isStep()) {
      const boxes = new Map();
      inspectCards(boxes);
      inspectArrows(boxes);
      inspectPlaces(boxes);
      arrows += all(".arrow").length;
      seen.push(content().join());
    }
    if (next.ariaDisabled === "true") {
      break;
    }
  }
  const steps = seen.length;
  for (; seen.length > 0; back.click()) {
    faultIf(isStep() && seen.pop() !== content().join(), "it looks different on the way back");
  }
  return { steps, arrows, faults };
}
