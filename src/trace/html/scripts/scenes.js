/*
 * A scene is a run of steps that is laid out and scaled as one. A new one begins where the program
 * has let go of everything and starts afresh, so no value is ever in two.
 */
/** @import { Step } from "./format.js" */

/** So few steps before the first value are not worth a change of scale. */
const SHORT_OPENING = 3;

/**
 * @param {Step} step
 * @param {Step} before
 */
function startsAfresh(step, before) {
  const earlier = new Set(before.values.map(({ id }) => id));
  const isAtTopLevel = step.frames.length <= 1 && before.frames.length <= 1;
  return isAtTopLevel && step.values.length > 0 && !step.values.some(({ id }) => earlier.has(id));
}

/**
 * The values that a step freed, as the step before had them. One value that gives way to another is
 * worth seeing, but a whole scene of ghosts, or one above an open table, is only in the way.
 * @param {Step} step
 * @param {Step | undefined} before
 */
export function ghostsOf(step, before) {
  const freed = before?.values.filter(({ id }) => step.freed?.includes(id)) ?? [];
  const isBulky = freed.length > 1 || step.detail?.includes("buckets");
  return before && isBulky && startsAfresh(step, before) ? [] : freed;
}

/**
 * @param {Step[]} steps  At least one.
 * @returns {{first: number, steps: Step[]}[]} Each scene's steps, and the index of its first.
 */
export function scenesOf(steps) {
  const firstWithValues = Math.max(
    steps.findIndex(({ values }) => values.length > 0),
    0,
  );
  /** @type {ReturnType<typeof scenesOf>} */
  const scenes = [{ first: 0, steps: [] }];
  steps.forEach((step, index) => {
    const before = steps[index - 1];
    const isFresh = index > Math.min(firstWithValues, SHORT_OPENING) && startsAfresh(step, before);
    if (isFresh && ghostsOf(step, before).length === 0) {
      scenes.push({ first: index, steps: [] });
    }
    scenes[scenes.length - 1].steps.push(step);
  });
  return scenes;
}
