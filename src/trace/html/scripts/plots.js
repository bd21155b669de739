/*
 * A plot is the piece of the picture that one card holds for a run of consecutive steps. This
 * file reads a whole scene once, to learn how long each plot is held, how large its card gets
 * and what points to it.
 */
/** @import { Card, Choices } from "./cards.js" */
/** @import { Step } from "./format.js" */
import { ASIDE, cardsOf } from "./cards.js";

/**
 * @typedef {object} Plot
 * @property {boolean} isFrame
 * @property {boolean} isAside
 * @property {Plot} [caller]  Of a frame.
 * @property {number} first  The index of its first step.
 * @property {number[]} heights  In each of its steps.
 * @property {{plain: number, detailed: number}} widths  The most it needs, closed and open.
 * @property {Set<Plot>} targets
 * @property {Map<Plot, Map<number, number>>} sources  For each, how many steps an arrow left it
 *   at each height.
 * @property {number} depth  The longest way to it from a variable, cycles aside.
 * @property {number} column  0 for frames.
 * @property {number} y
 */

/**
 * @typedef {object} Survey
 * @property {Plot[]} plots  In order of appearance.
 * @property {Plot[][]} byStep  In the order of cardsOf().
 * @property {Plot[][]} arrowsByStep  The source and the target of each arrow, in turn.
 */

/** @param {Card} card */
export const formOf = (card) => (card.table || card.showsZvals ? "detailed" : "plain");

/**
 * @param {Card} card
 * @param {number} first
 * @returns {Plot}
 */
const newPlot = (card, first) => ({
  isFrame: card.kind === "frame",
  isAside: card.key === ASIDE,
  first,
  heights: [],
  widths: { plain: 0, detailed: 0 },
  targets: new Set(),
  sources: new Map(),
  depth: 0,
  column: 0,
  y: 0,
});

/**
 * @param {Card[]} cards
 * @param {Map<string, Plot>} plots
 * @returns The source and the target of each link, in turn.
 */
function noteLinks(cards, plots) {
  /** @type {Plot[]} */
  const ends = [];
  for (const card of cards) {
    const source = plots.get(card.key);
    for (const link of card.links) {
      const target = plots.get(link.target);
      if (source && target) {
        ends.push(source, target);
        source.targets.add(target);
        const steps = target.sources.get(source) ?? new Map();
        target.sources.set(source, steps.set(link.y, (steps.get(link.y) ?? 0) + 1));
      }
    }
  }
  return ends;
}

/**
 * @param {Step[]} steps
 * @param {Choices} choices
 * @returns {Survey}
 */
export function surveyPlots(steps, choices) {
  /** @type {Survey} */
  const survey = { plots: [], byStep: [], arrowsByStep: [] };
  /** @type {Map<string, Plot>} */
  let before = new Map();
  for (let index = 0; index < steps.length; index++) {
    const cards = cardsOf(steps, index, choices);
    /** @type {Map<string, Plot>} */
    const now = new Map();
    cards.forEach((card, order) => {
      const plot = before.get(card.key) ?? newPlot(card, index);
      if (plot.first === index) {
        plot.caller = plot.isFrame ? now.get(cards[order - 1]?.key) : undefined;
        survey.plots.push(plot);
      }
      plot.heights.push(card.height);
      plot.widths[formOf(card)] = Math.max(plot.widths[formOf(card)], card.width);
      now.set(card.key, plot);
    });
    survey.arrowsByStep.push(noteLinks(cards, now));
    survey.byStep.push([...now.values()]);
    before = now;
  }
  return survey;
}
