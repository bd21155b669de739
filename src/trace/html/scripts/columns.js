/*
 * Sorts plots into columns, so that arrows run from left to right. Every pointer of every step
 * counts: an array that will move inside a reference leaves room for it from the start.
 */
/** @import { Plot } from "./plots.js" */

/**
 * Orders plots so that each comes before its targets, unless the pointer closes a cycle. It keeps
 * its own stack, since a linked list can be as long as the trace.
 * @param {Plot[]} plots
 */
function sourcesFirst(plots) {
  /** @type {Plot[]} */
  const finished = [];
  const seen = new Set();
  const stack = [{ plot: /** @type {Plot | undefined} */ (undefined), rest: plots.values() }];
  while (stack.length > 0) {
    const { plot, rest } = stack[stack.length - 1];
    const next = rest.next().value;
    if (!next) {
      stack.pop();
      if (plot) {
        finished.push(plot);
      }
    } else if (!seen.has(next)) {
      seen.add(next);
      stack.push({ plot: next, rest: [...next.targets].values() });
    }
  }
  return finished.reverse();
}

/**
 * The column after `column`. Past the last, a chain starts a new line as text does, while a value
 * that leads nowhere stays beside its owner.
 * @param {number} column
 * @param {Plot} plot
 * @param {number} last
 */
function nextColumn(column, plot, last) {
  if (column < last) {
    return column + 1;
  }
  return plot.targets.size > 0 ? 1 : last;
}

/**
 * Sets each plot's depth and column.
 * @param {Plot[]} plots
 * @param {number} last  The last column that may be used.
 */
export function assignColumns(plots, last) {
  for (const plot of sourcesFirst(plots).filter(({ isFrame }) => !isFrame)) {
    let owner = { depth: 0, column: 0 };
    for (const source of plot.sources.keys()) {
      owner = source.depth > owner.depth ? source : owner;
    }
    plot.column = nextColumn(owner.column, plot, last);
    plot.depth = owner.depth + 1;
  }
}
