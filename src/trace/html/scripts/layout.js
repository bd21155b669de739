/*
 * Gives every card one place for as long as it is drawn.
 *
 *     column 0   gutter 0   column 1   gutter 1   column 2
 *    +--------+            +--------+
 *    | main   |     +----->| @2     |            +--------+
 *    | $a   o-+-----+      |      o-+----------->| @1     |
 *    +--------+            +--------+            +--------+
 *
 * - A whole scene is laid out at once, so a step looks the same however it was reached.
 * - Two cards may have the same place only if no step shows both.
 * - Gutters hold no cards: they are for the arrows.
 */
/** @import { Card, Choices } from "./cards.js" */
/** @import { Step } from "./format.js" */
/** @import { Plot, Survey } from "./plots.js" */
import { cardsOf } from "./cards.js";
import { assignColumns } from "./columns.js";
import { SIZE, USUAL_ROOM } from "./metrics.js";
import { formOf, surveyPlots } from "./plots.js";

/** @typedef {{left: number, right: number, gutter: number}} Column */
/** @typedef {Card & {x: number, y: number, column: number}} PlacedCard */

/**
 * @typedef {object} Layout
 * @property {Column[]} columns
 * @property {number} width  Of the widest step.
 * @property {number} height  Of the tallest step.
 * @property {(index: number) => PlacedCard[]} cardsAt
 */

const HEAP_COLUMNS = { fewest: 2, most: 4 };

/** Folding costs arrows that turn back, so it must make the picture this much larger. */
const WORTH_FOLDING = 1.12;

const GUTTER = { least: 52, perArrow: 7, most: 150, last: 30 };

/**
 * Where a plot would like to be. It is ranked among its neighbours by the mean height of its
 * arrows, and is level with the one that it keeps longest from the column next to it.
 * @param {Plot} plot
 */
function wishOf(plot) {
  let sum = 0;
  let count = 0;
  let best = { y: 0, weight: 0 };
  for (const [source, heights] of plot.sources) {
    for (const [height, steps] of source.depth < plot.depth ? heights : []) {
      const y = source.y + height;
      const weight = source.depth === plot.depth - 1 ? steps : steps / 100;
      sum += y * weight;
      count += weight;
      best = weight > best.weight ? { y, weight } : best;
    }
  }
  const y = Math.max(SIZE.margin, best.y - SIZE.header / 2);
  return { plot, y, rank: count ? sum / count : Number.MAX_VALUE };
}

/**
 * The first height from `wanted` down at which a plot meets none that is placed, in any step.
 * @param {Plot} plot
 * @param {number} wanted
 * @param {Plot[][]} byStep
 */
function firstFreeHeight(plot, wanted, byStep) {
  /** @type {Map<Plot, {from: number, to: number}>} */
  const barred = new Map();
  plot.heights.forEach((height, age) => {
    const index = plot.first + age;
    for (const other of byStep[index]) {
      if (other.column === plot.column && other.y > 0) {
        const span = barred.get(other) ?? { from: other.y, to: other.y };
        span.from = Math.min(span.from, other.y - height - SIZE.cardGap);
        span.to = Math.max(span.to, other.y + other.heights[index - other.first] + SIZE.cardGap);
        barred.set(other, span);
      }
    }
  });
  return [...barred.values()]
    .sort((a, b) => a.from - b.from)
    .reduce((y, { from, to }) => (from < y && y < to ? to : y), wanted);
}

/**
 * Puts a frame under its caller, however tall that gets during the call.
 * @param {Plot} frame
 */
function placeFrame(frame) {
  const { caller } = frame;
  if (!caller) {
    frame.y = SIZE.margin;
    return;
  }
  const start = frame.first - caller.first;
  const heights = caller.heights.slice(start, start + frame.heights.length);
  frame.y = caller.y + heights.reduce((a, b) => Math.max(a, b)) + SIZE.frameGap;
}

/** @param {Survey} survey */
function assignHeights({ plots, byStep }) {
  /** @type {Plot[][]} */
  const byDepth = [[]];
  for (const plot of plots) {
    (byDepth[plot.depth] ??= []).push(plot);
  }
  const [frames, ...levels] = byDepth;
  frames.filter(({ isAside }) => !isAside).forEach(placeFrame);
  for (const aside of frames.filter(({ isAside }) => isAside)) {
    aside.y = firstFreeHeight(aside, SIZE.margin, byStep);
  }
  for (const level of levels) {
    for (const { plot, y } of level.map(wishOf).sort((a, b) => a.rank - b.rank)) {
      plot.y = firstFreeHeight(plot, y, byStep);
    }
  }
}

/**
 * For each gutter, the most arrows that one step sends through it.
 * @param {Plot[][]} arrowsByStep
 */
function gutterTraffic(arrowsByStep) {
  /** @type {number[]} */
  const most = [];
  for (const ends of arrowsByStep) {
    /** @type {number[]} */
    const traffic = [];
    for (let i = 0; i < ends.length; i += 2) {
      const [from, to] = [ends[i].column, ends[i + 1].column];
      for (let gutter = Math.min(from, to); gutter <= Math.max(from, to - 1); gutter++) {
        traffic[gutter] = (traffic[gutter] ?? 0) + 1;
        most[gutter] = Math.max(most[gutter] ?? 0, traffic[gutter]);
      }
    }
  }
  return most;
}

/**
 * @param {Survey} survey
 * @returns {Column[]}
 */
function measureColumns({ plots, arrowsByStep }) {
  const widths = [0];
  for (const { column, widths: own } of plots) {
    widths[column] = Math.max(widths[column] ?? 0, own.plain, own.detailed);
  }
  const traffic = gutterTraffic(arrowsByStep);
  let x = SIZE.margin;
  return widths.map((width, index) => {
    const arrows = traffic[index] ?? 0;
    const least = index < widths.length - 1 ? GUTTER.least : arrows && GUTTER.last;
    const gutter = Math.min(least + arrows * GUTTER.perArrow, GUTTER.most);
    const column = { left: x, right: x + width, gutter };
    x += width + gutter;
    return column;
  });
}

/**
 * @param {Step[]} steps  Of one scene.
 * @param {Choices} choices
 * @param {number} heapColumns
 * @returns {Layout}
 */
function layOutIn(steps, choices, heapColumns) {
  const survey = surveyPlots(steps, choices);
  assignColumns(survey.plots, heapColumns);
  assignHeights(survey);
  const columns = measureColumns(survey);
  const last = columns[columns.length - 1];
  const bottom = survey.plots.reduce(
    (lowest, { y, heights }) => heights.reduce((low, height) => Math.max(low, y + height), lowest),
    0,
  );
  return {
    columns,
    width: last.right + last.gutter + SIZE.margin,
    height: bottom + SIZE.margin,
    cardsAt: (index) =>
      cardsOf(steps, index, choices).map((card, order) => {
        const { column, y, widths } = survey.byStep[index][order];
        return { ...card, column, x: columns[column].left, y, width: widths[formOf(card)] };
      }),
  };
}

/** @param {Layout} layout */
const usualScale = ({ width, height }) =>
  Math.min(USUAL_ROOM.width / width, USUAL_ROOM.height / height);

/**
 * Lays out a scene, folded into fewer columns if it is long and low.
 * @param {Step[]} steps
 * @param {Choices} choices
 */
export function layOut(steps, choices) {
  const straight = layOutIn(steps, choices, HEAP_COLUMNS.most);
  const used = straight.columns.length - 1;
  if (used <= HEAP_COLUMNS.fewest || usualScale(straight) >= 1) {
    return straight;
  }
  const folded = layOutIn(steps, choices, used - 1);
  return usualScale(folded) > usualScale(straight) * WORTH_FOLDING ? folded : straight;
}
