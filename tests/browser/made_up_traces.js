/* Traces that no program recorded: small ones to order, and seeded tangles of any length. */
/** @import { Entry, Step, Trace, Value } from "../../src/trace/html/scripts/format.js" */

/**
 * @param {Partial<Step>[]} steps
 * @param {Partial<Trace>} [fields]
 * @returns {Trace}
 */
export const traceOf = (steps, fields) => ({
  format: "minizval-trace",
  version: 1,
  title: "Made up",
  source: { lines: [] },
  steps: steps.map((step) => ({
    narration: [],
    memory: 0,
    frames: [],
    values: [],
    events: [],
    ...step,
  })),
  ...fields,
});

/**
 * @param {string} name
 * @param {number} number
 * @returns {Entry}
 */
export const long = (name, number) => ({ name, type: "long", type_info: 4, text: String(number) });

/**
 * @param {string} name
 * @param {Value} value
 * @returns {Entry}
 */
export const pointer = (name, { kind, text, id }) => ({
  name,
  type: kind,
  type_info: 0x307,
  text,
  target: id,
});

/**
 * @param {number} id
 * @param {string} kind
 * @param {Partial<Value>} [fields]
 * @returns {Value}
 */
export const box = (id, kind, fields) => ({
  id,
  kind,
  text: kind,
  refcount: 1,
  holders: 1,
  entries: [],
  ...fields,
});

/**
 * @param {number} seed
 * @returns {(limit: number) => number} A whole number below `limit`.
 */
const dice = (seed) => (limit) => (seed = (seed * 48271) % 0x7fffffff) % limit;

/**
 * Values come and go, and anything may point to anything.
 * @param {number} seed
 * @param {number} length  In steps.
 * @param {number} size  The most values in a step.
 */
export function tangle(seed, length, size) {
  const roll = dice(seed);
  /** @type {Value[]} */
  let values = [];
  /** @type {Entry[][]} */
  let frames = [[]];
  /** @param {Entry[]} entries */
  const written = (entries) => {
    const index = roll(Math.min(entries.length + 1, 5));
    const name = `$${"v".repeat(1 + roll(8))}`;
    const entry = roll(4) ? pointer(name, values[roll(values.length)]) : long(name, roll(1e6));
    return entries.toSpliced(index, 1, entry);
  };
  const steps = Array.from({ length }, (_, index) => {
    const freed = values.length === size ? [values[roll(size)].id] : [];
    /** @param {Entry[]} entries */
    const living = (entries) => entries.filter(({ target }) => target !== freed[0] || !target);
    const born = box(index + 1, ["array", "object", "string"][roll(3)]);
    values = [...values.filter(({ id }) => id !== freed[0]), born];
    values = values.map((value) => {
      const isWritten = value.kind !== "string" && roll(values.length) < 3;
      return { ...value, entries: living(isWritten ? written(value.entries) : value.entries) };
    });
    frames = [...frames, []].slice(0, Math.min(Math.max(frames.length + roll(3) - 1, 1), 3));
    frames = frames.map((variables) => living(written(variables)));
    const named = frames.map((variables, depth) => ({ name: `f${depth}()`, variables }));
    return { line: index + 1, last_line: index + 1, values, freed, frames: named };
  });
  return traceOf(steps, { source: { lines: steps.map((_, index) => `step(${index});`) } });
}
