/*
 * Finds a way for each arrow of a step that touches no card. An arrow leaves its card on the
 * right. It moves up or down only in gutters, and crosses a column only in a lane between cards.
 *
 *    [ o-]--+    [ card ]     +-->[ target ]
 *           +-----------------+
 *         gutter    lane    gutter
 *
 * It enters its target on the left or, if it has to turn back, on the right of the header.
 */
/** @import { Link } from "./cards.js" */
/** @import { Column, PlacedCard } from "./layout.js" */
/** @import { Turn } from "./tracks.js" */
import { keyOffset } from "./cards.js";
import { SIZE } from "./metrics.js";
import { assignTracks } from "./tracks.js";

/** @typedef {{x: number, y: number}} Point */

/**
 * @typedef {object} Route
 * @property {Link} link
 * @property {PlacedCard} source
 * @property {PlacedCard} target
 * @property {boolean} isForward
 * @property {number[]} heights  Where it starts, crosses each column, and ends.
 * @property {Turn[]} turns  One between each two heights.
 * @property {Point[]} points
 */

/**
 * @typedef {object} Crossing  What is in the way in one column.
 * @property {PlacedCard[]} cards
 * @property {number[]} lanes  Heights that are worth trying.
 * @property {{y: number, target: PlacedCard}[]} taken
 */

const LANE = { clearance: 9, spacing: 8 };
const PORT_SPACING = 12;

/** What a lane costs, in pixels of detour. */
const COST = { bend: 30, sharedWithSibling: 150, sharedWithStranger: 2000 };

/**
 * @param {PlacedCard[]} cards  Of one column.
 * @returns {Crossing}
 */
function crossingOf(cards) {
  const lanes = cards.flatMap(({ y, height }) =>
    [0, 1, 2, 3].flatMap((lane) => {
      const distance = LANE.clearance + lane * LANE.spacing;
      return [y - distance, y + height + distance];
    }),
  );
  return { cards, lanes: lanes.filter((y) => y > 0 && isClear(cards, y)), taken: [] };
}

/**
 * @param {PlacedCard[]} cards
 * @param {number} y
 */
const isClear = (cards, y) =>
  cards.every((card) => y <= card.y - LANE.clearance || y >= card.y + card.height + LANE.clearance);

/**
 * @param {Crossing[]} ahead  The columns still to be crossed, the next one first.
 * @param {number} from
 * @param {PlacedCard} target
 */
function takeLane([next, ...later], from, target) {
  const to = target.y + SIZE.header / 2;
  /** @param {number} y */
  const costOf = (y) => {
    const bends = Number(y !== from) + Number(y !== to);
    const blocked = later.filter(({ cards }) => !isClear(cards, y)).length;
    const sharers = next.taken.filter((lane) => Math.abs(lane.y - y) < LANE.spacing);
    const isFamily = sharers.every((lane) => lane.target === target && lane.y === y);
    const sharing = isFamily ? COST.sharedWithSibling : COST.sharedWithStranger;
    const detour = Math.abs(y - from) + Math.abs(y - to) + Math.abs(y - from) / 100;
    return detour + (bends + blocked) * COST.bend + (sharers.length && sharing);
  };
  const others = [from, to, ...later.flatMap(({ lanes }) => lanes)];
  const nearby = [1, -1, 2, -2].map((lane) => from + lane * LANE.spacing).filter((y) => y > 0);
  const [{ y }] = [...[...others, ...nearby].filter((y) => isClear(next.cards, y)), ...next.lanes]
    .map((y) => ({ y, cost: costOf(y) }))
    .sort((a, b) => a.cost - b.cost);
  if (!next.taken.some((lane) => lane.y === y && lane.target === target)) {
    next.taken.push({ y, target });
  }
  return y;
}

/**
 * @param {Link} link
 * @param {PlacedCard} source
 * @param {PlacedCard} target
 * @param {Crossing[]} crossings
 * @returns {Route}
 */
function startRoute(link, source, target, crossings) {
  const isForward = target.column > source.column;
  const ahead = isForward
    ? crossings.slice(source.column + 1, target.column)
    : crossings.slice(target.column + 1, source.column + 1).reverse();
  const heights = [source.y + link.y];
  ahead.forEach((_, index) => heights.push(takeLane(ahead.slice(index), heights[index], target)));
  return { link, source, target, isForward, heights, turns: [], points: [] };
}

/**
 * Gives each arrow into one side of a card its own arrowhead, so that they can be counted. When
 * the side is full, the rest share the last.
 * @param {Route[]} routes
 */
function assignPorts(routes) {
  const { target, isForward } = routes[0];
  const room = isForward ? target.height - SIZE.header / 2 - 8 : PORT_SPACING;
  const ports = Math.min(routes.length, Math.floor(room / PORT_SPACING) + 1);
  const top = target.y + SIZE.header / 2 - (!isForward && ports > 1 ? PORT_SPACING / 2 : 0);
  /** @param {Route} route */
  const approach = ({ heights }) => heights[heights.length - 1];
  /** Arrows that make a U-turn must nest, so theirs is the opposite order. @param {Route} route */
  const order = (route) =>
    route.source.column === target.column ? 1e9 / (approach(route) - top) : approach(route) - top;
  routes.sort((a, b) => order(a) - order(b));
  routes.forEach((route, index) =>
    route.heights.push(top + Math.min(index, ports - 1) * PORT_SPACING),
  );
}

/** @param {Route} route */
function addTurns(route) {
  const { source, target, isForward, heights } = route;
  route.turns = heights.slice(1).map((to, index) => {
    const comesFromLeft = isForward || index === 0;
    return {
      gutter: source.column + (isForward ? index : -index),
      bundle: `${target.key} ${to} ${isForward}`,
      ends: [
        { y: heights[index], isLeft: comesFromLeft },
        { y: to, isLeft: !isForward },
      ],
      x: 0,
    };
  });
}

/** @param {Route} route */
function addPoints(route) {
  const { link, source, target, isForward, heights, turns } = route;
  const keyEnd = SIZE.padding + keyOffset(source.table) + source.nameWidth - 8;
  route.points = [
    { x: source.x + (link.isKey ? keyEnd : source.width - SIZE.dot), y: heights[0] },
    ...turns.flatMap(({ x, ends }) =>
      ends[0].y === ends[1].y ? [] : ends.map(({ y }) => ({ x, y })),
    ),
    { x: target.x + (isForward ? 0 : target.width), y: heights[heights.length - 1] },
  ];
}

/**
 * @param {PlacedCard[]} cards
 * @param {Column[]} columns
 * @returns {Route[]}
 */
export function routeArrows(cards, columns) {
  const byKey = new Map(cards.map((card) => [card.key, card]));
  const crossings = columns.map((_, index) =>
    crossingOf(cards.filter(({ column }) => column === index)),
  );
  const routes = cards.flatMap((source) =>
    source.links.flatMap((link) => {
      const target = byKey.get(link.target);
      return target ? [startRoute(link, source, target, crossings)] : [];
    }),
  );
  const bySide = Map.groupBy(routes, ({ target, isForward }) => `${target.key} ${isForward}`);
  bySide.forEach(assignPorts);
  routes.forEach(addTurns);
  const turns = routes.flatMap((route) => route.turns);
  for (const [gutter, inGutter] of Map.groupBy(turns, (turn) => turn.gutter)) {
    assignTracks(inGutter, columns[gutter]);
  }
  routes.forEach(addPoints);
  return routes;
}
