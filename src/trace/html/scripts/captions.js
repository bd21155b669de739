/* The words on a card. They are measured first and drawn later, so both ask here. */
/** @import { Entry, Step, Table, Value } from "./format.js" */
import { isTrial, uncountedFlag } from "./format.js";
import { counted, grouped } from "./text.js";

/** @typedef {{text: string, tone: "plain" | "warning"}} Remark */

const TYPES_WITHOUT_VALUE = new Set(["undef", "null", "false", "true"]);

/**
 * What the value half of a zval shows. For some types, the tag says it all.
 * @param {Entry} entry
 */
export function valueCaption(entry) {
  if (entry.dangling) {
    return "dangling";
  }
  if (entry.target) {
    return `@${entry.target}`;
  }
  return TYPES_WITHOUT_VALUE.has(entry.type) ? "" : entry.text;
}

/** @param {Value} value */
export const titleCaption = (value) => (value.kind === "object" ? value.text : value.kind);

/**
 * @param {Table} table
 * @returns {string[]} Lines.
 */
export function tableCaption(table) {
  const next = table.next_index === undefined ? "" : ` · next index ${table.next_index}`;
  if (table.layout === "unallocated") {
    return [`no buckets allocated${next}`];
  }
  const room = `${table.layout} · size ${grouped(table.size)} · used ${grouped(table.used)}`;
  const count = `count ${grouped(table.count)}${next}`;
  return table.layout === "hash" ? [`${room} · ${count}`] : [room, count];
}

/**
 * Accounts for a refcount that differs from the arrows that reach its card.
 * @param {Step} step
 * @param {Value} value
 * @param {number} arrows  Those that hold a count.
 * @returns {Remark | undefined}
 */
function countRemark(step, value, arrows) {
  if (uncountedFlag(value) || value.refcount === arrows) {
    return undefined;
  }
  if (value.refcount > arrows) {
    const missing = value.refcount - arrows;
    return value.holders >= value.refcount || step.more_values
      ? { text: `${counted(missing, "owner")} not drawn`, tone: "plain" }
      : { text: `${counted(missing, "count")} with no known owner`, tone: "warning" };
  }
  const extra = arrows - value.refcount;
  return isTrial(step)
    ? { text: `${extra} subtracted on trial`, tone: "plain" }
    : { text: `${counted(extra, "arrow")} not counted`, tone: "warning" };
}

/**
 * The small print at the foot of a card.
 * @param {Step} step
 * @param {Value} value
 * @param {string | undefined} colour
 * @param {number} arrows  Those that reach it and hold a count.
 * @returns {Remark[]}
 */
export function remarksOn(step, value, colour, arrows) {
  const flags = uncountedFlag(value) ? [] : (value.flags ?? []);
  const state = [colour, value.unreachable && "unreachable", ...flags].filter(Boolean).join(" · ");
  const count = countRemark(step, value, arrows);
  /** @type {Remark[]} */
  const remarks = state ? [{ text: state, tone: "plain" }] : [];
  return count ? [...remarks, count] : remarks;
}
