/* The types of a trace. docs/trace-format.md says what each field means. */

/**
 * @typedef {object} Trace
 * @property {string} format
 * @property {number} version
 * @property {string} title
 * @property {string} [question]
 * @property {{name?: string, lines: string[]}} source
 * @property {Step[]} steps
 * @property {string} [stopped]
 * @property {string[]} [summary]
 * @property {{topic: string, minizval?: string, php?: string}[]} [reading]
 */

/**
 * @typedef {object} Step
 * @property {number} [line]
 * @property {number} [last_line]
 * @property {{file: string, line: number, text: string}} [c]
 * @property {string} [prediction]
 * @property {string} [explanation]
 * @property {string[]} narration
 * @property {string} [output]
 * @property {number} [more_output]
 * @property {string} [phase]
 * @property {string[]} [detail]
 * @property {number} memory
 * @property {Frame[]} frames
 * @property {number} [more_frames]
 * @property {Value[]} values
 * @property {number} [more_values]
 * @property {number[]} [freed]
 * @property {number[]} [roots]
 * @property {number} [more_roots]
 * @property {{kind: string, value?: number, text: string}[]} events
 * @property {number} [more_events]
 */

/**
 * @typedef {object} Frame
 * @property {string} name
 * @property {number} [line]
 * @property {Entry[]} variables
 * @property {number} [more]
 */

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} [role]
 * @property {string} type
 * @property {number} type_info
 * @property {string} text
 * @property {string} [bits]
 * @property {number} [target]
 * @property {boolean} [dangling]
 * @property {number} [key_target]
 * @property {{index: number, hash?: string, slot?: number, next?: number}} [bucket]
 * @property {boolean} [changed]
 */

/**
 * @typedef {object} Value
 * @property {number} id
 * @property {string} kind
 * @property {string} text
 * @property {number} refcount
 * @property {number} [refcount_before]
 * @property {number} holders
 * @property {string[]} [flags]
 * @property {boolean} [unreachable]
 * @property {string} [colour]
 * @property {string} [change]
 * @property {Entry[]} entries
 * @property {number} [more]
 * @property {number} [length]
 * @property {Table} [table]
 */

/**
 * @typedef {object} Table
 * @property {string} layout
 * @property {number} size
 * @property {number} used
 * @property {number} count
 * @property {string} [next_index]
 * @property {number[]} [slots]
 */

export const FORMAT_VERSION = 1;

/** @param {Entry} entry */
export const holdsCount = (entry) => (entry.type_info & 0x100) !== 0;

/** @param {Entry} entry */
export const isCollectable = (entry) => (entry.type_info & 0x200) !== 0;

/** @param {Entry} entry */
export const isTombstone = (entry) => entry.role === "tombstone";

/**
 * Whether a frame is no call, but an interpreter's list of what else it holds, such as literals.
 * @param {Frame} frame
 * @param {Step} step
 */
export const isAside = (frame, { frames }) =>
  frames.length > 1 &&
  frame === frames.at(-1) &&
  !frame.line &&
  (frames[0].line !== undefined || frame.variables[0]?.role === "hidden");

/**
 * Why nothing counts this value's owners, if nothing does.
 * @param {Value} value
 */
export const uncountedFlag = (value) =>
  value.flags?.find((flag) => flag === "interned" || flag === "immutable");

/**
 * Whether the counts are the collector's trial counts, and not the real ones.
 * @param {Step} step
 */
export const isTrial = (step) => step.phase === "mark" || step.phase === "scan";
