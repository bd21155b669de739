/* Draws routes as SVG. */
/** @import { Step } from "./format.js" */
/** @import { Point, Route } from "./routes.js" */
import { classesIf, graphic } from "./dom.js";
import { isTrial } from "./format.js";

const CORNER_RADIUS = 12;
const HEAD = { length: 10, width: 9 };

/**
 * The point `distance` along a level or upright line from `from` to `to`.
 * @param {Point} from
 * @param {Point} to
 * @param {number} distance
 */
const toward = (from, to, distance) => ({
  x: from.x + Math.sign(to.x - from.x) * distance,
  y: from.y + Math.sign(to.y - from.y) * distance,
});

/**
 * @param {Point} a
 * @param {Point} b
 */
const distanceBetween = (a, b) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

/** @param {Point[]} points */
function roundedPath(points) {
  const commands = points.map((corner, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) {
      return `${before ? "L" : "M"}${corner.x} ${corner.y}`;
    }
    /** @param {Point} other */
    const bend = (other) =>
      toward(corner, other, Math.min(CORNER_RADIUS, distanceBetween(corner, other) / 2));
    const [from, to] = [bend(before), bend(after)];
    return `L${from.x} ${from.y}Q${corner.x} ${corner.y} ${to.x} ${to.y}`;
  });
  return commands.join("");
}

/**
 * An arrowhead on a level line.
 * @param {Point} tip
 * @param {number} length  Negative if it points left.
 * @param {number} width
 */
export const arrowhead = (tip, length, width) =>
  graphic("path", { class: "head", d: `M${tip.x} ${tip.y}l${-length} ${-width / 2}v${width}z` });

/**
 * Whether the collector has, for now, taken this arrow's count from its target.
 * @param {Route} route
 * @param {Step} step
 */
const isSubtracted = ({ link, source, target }, step) =>
  isTrial(step) &&
  link.isCounted &&
  !link.isKey &&
  (source.colour === "grey" || source.colour === "white") &&
  target.value !== undefined &&
  target.value.refcount < target.value.holders;

/** @param {Route} route */
function minusOne({ source, points }) {
  const transform = `translate(${source.x + source.width + 4} ${points[0].y})`;
  return graphic(
    "g",
    { class: "minus-one", transform },
    graphic("rect", { x: -13, y: -9, width: 26, height: 18, rx: 9 }),
    graphic("text", { y: 4 }, "−1"),
  );
}

/**
 * @param {Route} route
 * @param {Step} step
 */
function drawArrow(route, step) {
  const { link, source, target, isForward, points } = route;
  const [start, tip] = [points[0], points[points.length - 1]];
  const length = isForward ? HEAD.length : -HEAD.length;
  const d = roundedPath([
    ...points.slice(0, -1),
    { x: tip.x - length + Math.sign(length), y: tip.y },
  ]);
  const state = {
    uncounted: !link.isCounted,
    changed: link.entry.changed && !link.isKey,
    dangling: link.entry.dangling && !link.isKey,
    subtracted: isSubtracted(route, step),
  };
  // The casing clears a gap where arrows cross. It starts outside the card, so as not to cut it.
  const casing = d.replace(/^M[^ ]+/, `M${source.x + source.width + 2}`);
  return graphic(
    "g",
    {
      class: `arrow ${classesIf(state)}`,
      "data-kind": target.kind,
      "data-from": source.key,
      "data-to": target.key,
    },
    graphic("path", { class: "casing", d: casing }),
    graphic("path", { class: "line", d }),
    graphic("circle", { class: "tail", cx: start.x, cy: start.y, r: link.isKey ? 3 : 4 }),
    arrowhead(tip, length, HEAD.width),
    state.subtracted && minusOne(route),
  );
}

/**
 * @param {Route[]} routes
 * @param {Step} step
 */
export function drawArrows(routes, step) {
  const arrows = routes.map((route) => drawArrow(route, step));
  return graphic("svg", { class: "arrows", "aria-hidden": "true" }, ...arrows);
}
