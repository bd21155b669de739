/*
 * Spreads the vertical stretches of arrows across a gutter, so that none lies on another and few
 * cross. Arrows that go on to the same arrowhead share a stretch.
 */
/** @import { Column } from "./layout.js" */

/** @typedef {{y: number, isLeft: boolean}} End  Where a level stretch joins, and from which side. */

/**
 * @typedef {object} Turn  One arrow's move up or down a gutter.
 * @property {number} gutter
 * @property {string} bundle  The same for turns that lead on to the same place.
 * @property {End[]} ends
 * @property {number} x
 */

/** @typedef {{turns: Turn[], ends: End[], top: number, bottom: number, track: number}} Stretch */

const TRACK = { spacing: 11, fromLeft: 18, fromRight: 22, nearness: 6 };

/** Two arrows on top of each other are worse than this many crossings. */
const OVERLAP_COST = 20;

/**
 * @param {Turn[]} turns
 * @returns {Stretch}
 */
function stretchOf(turns) {
  const ends = [...turns.map((turn) => turn.ends[0]), turns[0].ends[1]];
  const heights = ends.map(({ y }) => y);
  return { turns, ends, top: Math.min(...heights), bottom: Math.max(...heights), track: 0 };
}

/**
 * @param {Stretch} a
 * @param {Stretch} b
 */
const sideBySide = (a, b) => a.top < b.bottom + TRACK.nearness && b.top < a.bottom + TRACK.nearness;

/**
 * How tangled two stretches are in this order.
 * @param {Stretch} left
 * @param {Stretch} right
 */
function tangle(left, right) {
  if (!sideBySide(left, right)) {
    return 0;
  }
  const outgoing = left.ends.filter(({ isLeft }) => !isLeft);
  const incoming = right.ends.filter(({ isLeft }) => isLeft);
  const crossings =
    outgoing.filter(({ y }) => right.top < y && y < right.bottom).length +
    incoming.filter(({ y }) => left.top < y && y < left.bottom).length;
  const overlaps = outgoing.some((a) => incoming.some((b) => Math.abs(a.y - b.y) < TRACK.nearness));
  return crossings + (overlaps ? OVERLAP_COST : 0);
}

/**
 * Inserts a stretch where it adds the least tangle.
 * @param {Stretch[]} order  From left to right.
 * @param {Stretch} stretch
 */
function insertStretch(order, stretch) {
  let cost = 0;
  let best = { cost, index: 0 };
  order.forEach((other, index) => {
    cost += tangle(other, stretch) - tangle(stretch, other);
    best = cost < best.cost ? { cost, index: index + 1 } : best;
  });
  order.splice(best.index, 0, stretch);
}

/**
 * Sets the `x` of the turns in the gutter to the right of `column`.
 * @param {Turn[]} turns
 * @param {Column} column
 */
export function assignTracks(turns, column) {
  const bent = turns.filter(({ ends }) => ends[0].y !== ends[1].y);
  /** @type {Stretch[]} */
  const order = [];
  [...Map.groupBy(bent, (turn) => turn.bundle).values()]
    .map(stretchOf)
    .sort((a, b) => a.top - b.top)
    .forEach((stretch) => insertStretch(order, stretch));
  order.forEach((stretch, index) => {
    const neighbours = order.slice(0, index).filter((other) => sideBySide(other, stretch));
    stretch.track = Math.max(-1, ...neighbours.map(({ track }) => track)) + 1;
  });

  const lastTrack = Math.max(0, ...order.map(({ track }) => track));
  const room = Math.max(0, column.gutter - TRACK.fromLeft - TRACK.fromRight);
  const spacing = Math.min(TRACK.spacing, room / Math.max(lastTrack, 1));
  const left = column.right + TRACK.fromLeft + (room - lastTrack * spacing) / 2;
  for (const { turns: bundled, track } of order) {
    bundled.forEach((turn) => (turn.x = left + track * spacing));
  }
}
