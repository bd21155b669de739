/*
 * Turns a step into cards: one for each frame and each value, with its size and the places where
 * arrows leave it. Nothing is drawn here, so that every step of a long trace can be measured.
 *
 *   +---------------------------+
 *   | array @1       refcount 2 |  header
 *   | packed · size 8 · used 2  |  preface, when the array is open
 *   |  0  [ long   | 1       ]  |  rows
 *   |  1  [ string | @2    o-]--+-->  a link
 *   | and 3 more                |  notes
 *   | purple · unreachable      |  remarks
 *   +---------------------------+
 */
/** @import { Entry, Frame, Step, Table, Value } from "./format.js" */
/** @import { Remark } from "./captions.js" */
import { remarksOn, tableCaption, titleCaption, valueCaption } from "./captions.js";
import { holdsCount, isAside, isTombstone } from "./format.js";
import { SIZE } from "./metrics.js";
import { ghostsOf } from "./scenes.js";
import { counted, grouped, textWidth } from "./text.js";

/**
 * @typedef {object} Link  A pointer that is drawn as an arrow.
 * @property {Entry} entry
 * @property {string} target  The key of a card.
 * @property {number} y  From the top of its own card.
 * @property {boolean} isKey  It is the bucket's key that points, not its value.
 * @property {boolean} isCounted
 */

/**
 * @typedef {object} Card
 * @property {string} key  The same in every step: "@3", or "frame-0".
 * @property {string} kind  "frame", or a kind of value.
 * @property {string} title
 * @property {Value} [value]
 * @property {string} [colour]
 * @property {boolean} [isFreed]  It is the ghost of a value that this step freed.
 * @property {boolean} [showsZvals]
 * @property {Table} [table]  Set if the array is open.
 * @property {string[]} preface
 * @property {string} [text]  Of a value that has no rows.
 * @property {Entry[]} rows
 * @property {string[]} notes
 * @property {Remark[]} remarks
 * @property {Link[]} links
 * @property {number} nameWidth
 * @property {number} tagWidth
 * @property {number} rowsTop
 * @property {number} rowsHeight  With an open array's spare room.
 * @property {number} width
 * @property {number} height
 */

/**
 * @typedef {object} Choices  What the reader has opened or closed, overruling the author.
 * @property {boolean} [zvals]
 * @property {boolean} [buckets]
 * @property {Map<number, boolean>} arrays  By id.
 */

/** The key of the frame that is no call. It keeps its place while the stack grows and shrinks. */
export const ASIDE = "aside";

/** Spare buckets are drawn one by one in a table up to this size. */
export const SMALL_TABLE = 8;

export const SLOT_HEIGHT = { used: 14, empty: 3 };

/**
 * @param {Step} step
 * @param {Choices} choices
 * @param {"zvals" | "buckets"} detail
 */
export const showsDetail = (step, choices, detail) =>
  choices[detail] ?? step.detail?.includes(detail) ?? false;

/**
 * Where an open array's keys begin, from the left of its rows.
 * @param {Table | undefined} table
 */
export const keyOffset = (table) =>
  (table?.slots ? SIZE.slotColumn : 0) + (table?.layout === "hash" ? SIZE.indexColumn : 0);

/**
 * @param {string} key
 * @param {string} kind
 * @param {string} title
 * @param {Entry[]} rows
 * @param {number | undefined} more
 * @returns {Card}
 */
function blankCard(key, kind, title, rows, more) {
  const notes = more ? [`and ${grouped(more)} more`] : [];
  // prettier-ignore
  return {
    key, kind, title, rows, notes, preface: [], remarks: [], links: [],
    nameWidth: 0, tagWidth: 0, rowsTop: 0, rowsHeight: 0, width: 0, height: 0,
  };
}

/** @param {Card} card */
function rowsWidth(card) {
  let text = 0;
  for (const entry of card.rows) {
    const name = textWidth(entry.name, entry.role === "hidden" ? SIZE.smallFont : SIZE.font);
    card.nameWidth = Math.max(card.nameWidth, Math.min(name && name + 10, SIZE.longestName));
    card.tagWidth = Math.max(card.tagWidth, textWidth(entry.type, SIZE.smallFont) + 12);
    text = Math.max(text, textWidth(valueCaption(entry), SIZE.font) + (entry.target ? 14 : 0));
  }
  const cell = card.tagWidth + Math.min(text, SIZE.longestText) + 18;
  const chain = card.table?.layout === "hash" ? SIZE.hashColumn + SIZE.nextColumn : 0;
  const zval = card.showsZvals && card.rows.length > 0 ? Math.max(cell, SIZE.zvalWidth) : cell;
  return keyOffset(card.table) + card.nameWidth + chain + zval;
}

/** @param {Card} card */
function headerWidth(card) {
  const title = Math.min(textWidth(card.title, SIZE.font - 1), SIZE.longestText);
  if (!card.value) {
    return Math.max(title + 8, 130);
  }
  const { refcount, refcount_before: before = refcount, table } = card.value;
  const badge = 64 + textWidth(`${before}>${refcount}`, SIZE.font - 1);
  return (table ? 18 : 0) + title + textWidth(` ${card.key} `, SIZE.font - 1) + badge;
}

/** @param {Card} card */
function measureWidth(card) {
  const smallPrint = [...card.preface, ...card.notes, ...card.remarks.map(({ text }) => text)];
  const widest = Math.max(
    headerWidth(card),
    rowsWidth(card),
    Math.min(textWidth(card.text ?? "", SIZE.font), 1.5 * SIZE.longestText) + 8,
    ...smallPrint.map((line) => textWidth(line, SIZE.smallFont) + 8),
  );
  card.width = widest + 2 * SIZE.padding;
}

/**
 * The height of an open array's buckets, used and spare, or of its slots if they need more.
 * @param {Table} table
 * @param {number} rows
 */
function storageHeight(table, rows) {
  if (table.layout === "unallocated") {
    return 0;
  }
  const spare = table.size - table.used;
  const spareRow = table.slots ? SIZE.row : SIZE.row / 2;
  const room = table.size <= SMALL_TABLE ? spare * spareRow : Math.min(spare, 1) * SIZE.row;
  const hidden = rows < table.used ? SIZE.row : 0;
  const slots = (table.slots ?? []).reduce(
    (sum, head) => sum + (head < 0 ? SLOT_HEIGHT.empty : SLOT_HEIGHT.used),
    0,
  );
  return Math.max(rows * SIZE.row + hidden + room, slots);
}

/** @param {Card} card */
const rowHeight = (card) => (card.showsZvals ? SIZE.zvalRow : SIZE.row);

/** @param {Card} card */
function measureHeight(card) {
  const headings = card.table?.layout === "hash" ? 1 : 0;
  card.rowsTop = SIZE.header + SIZE.inset + (card.preface.length + headings) * SIZE.note;
  card.rowsHeight = card.table
    ? storageHeight(card.table, card.rows.length)
    : card.rows.length * rowHeight(card) + (card.text === undefined ? 0 : SIZE.row);
  const smallPrint = (card.notes.length + card.remarks.length) * SIZE.note;
  card.height = card.rowsTop + card.rowsHeight + SIZE.inset + smallPrint;
}

/** @param {Card} card */
function findLinks(card) {
  card.rows.forEach((entry, index) => {
    const y = card.rowsTop + index * rowHeight(card) + SIZE.row / 2;
    if (entry.target) {
      const target = `@${entry.target}`;
      card.links.push({ entry, target, y, isKey: false, isCounted: holdsCount(entry) });
    }
    if (entry.key_target) {
      const target = `@${entry.key_target}`;
      card.links.push({ entry, target, y: y + SIZE.row / 2, isKey: true, isCounted: true });
    }
  });
}

/**
 * @param {Frame} frame
 * @param {number} depth
 * @param {Step} step
 * @param {Choices} choices
 */
function frameCard(frame, depth, step, choices) {
  const key = isAside(frame, step) ? ASIDE : `frame-${depth}`;
  const card = blankCard(key, "frame", frame.name, frame.variables, frame.more);
  card.showsZvals = showsDetail(step, choices, "zvals");
  if (frame.variables.length === 0) {
    card.notes.push("no variables");
  }
  if (depth === 0 && step.more_frames) {
    card.remarks.push({ text: `then ${counted(step.more_frames, "more frame")}`, tone: "plain" });
  }
  return card;
}

/**
 * @param {Value} value
 * @param {boolean} isOpen
 */
function valueCard(value, isOpen) {
  const table = isOpen ? value.table : undefined;
  const rows = table ? value.entries : value.entries.filter((entry) => !isTombstone(entry));
  const more = table ? 0 : value.more;
  const card = blankCard(`@${value.id}`, value.kind, titleCaption(value), rows, more);
  card.value = value;
  if (table) {
    card.table = table;
    card.preface = tableCaption(table);
  } else if (value.kind === "string" || value.kind === "resource") {
    card.text = value.text;
    card.notes = value.length === undefined ? [] : [counted(value.length, "byte")];
  } else if (rows.length === 0 && !more) {
    card.notes.push(value.kind === "object" ? "no properties" : "empty");
  }
  return card;
}

/**
 * Every value is black unless it is something else. It is only worth saying of those that the
 * scan has just cleared.
 * @param {Value} value
 * @param {Step} step
 * @param {Step | undefined} before
 */
function shownColour(value, step, before) {
  const wasSuspect = step.phase === "scan" && before?.values.find(({ id }) => id === value.id);
  return value.colour ?? (wasSuspect && wasSuspect.colour ? "black" : undefined);
}

/**
 * @param {Card[]} cards
 * @param {Step} step
 * @param {Step | undefined} before
 */
function addRemarks(cards, step, before) {
  /** @type {Map<string, number>} */
  const arrows = new Map();
  for (const card of cards) {
    for (const link of card.links) {
      arrows.set(link.target, (arrows.get(link.target) ?? 0) + Number(link.isCounted));
    }
  }
  for (const card of cards) {
    if (card.value) {
      card.colour = shownColour(card.value, step, before);
      card.remarks = remarksOn(step, card.value, card.colour, arrows.get(card.key) ?? 0);
      card.height += card.remarks.length * SIZE.note;
    }
  }
}

/** @param {Value} value  As the step before had it. */
function ghostCard(value) {
  const card = valueCard(value, false);
  card.isFreed = true;
  measureHeight(card);
  return card;
}

/**
 * For the one step in which a value has a ghost, what still points to it keeps its arrow.
 * @param {Card} card
 * @param {Step} before
 * @param {Value[]} ghosts
 */
function pointToGhosts(card, before, ghosts) {
  const earlier = card.value
    ? before.values.find(({ id }) => id === card.value?.id)?.entries
    : before.frames.findLast(({ name }) => name === card.title)?.variables;
  card.rows = card.rows.map((entry) => {
    const target = entry.dangling && earlier?.find(({ name }) => name === entry.name)?.target;
    return target && ghosts.some(({ id }) => id === target) ? { ...entry, target } : entry;
  });
}

/**
 * The frames, outermost first, then the values, then the ghosts of those just freed.
 * @param {Step[]} steps
 * @param {number} index
 * @param {Choices} choices
 */
export function cardsOf(steps, index, choices) {
  const step = steps[index];
  const before = index > 0 ? steps[index - 1] : undefined;
  const buckets = showsDetail(step, choices, "buckets");
  const cards = [
    ...step.frames.map((frame, depth) => frameCard(frame, depth, step, choices)),
    ...step.values.map((value) => valueCard(value, choices.arrays.get(value.id) ?? buckets)),
  ];
  const ghosts = ghostsOf(step, before);
  if (before && ghosts.length > 0) {
    cards.forEach((card) => pointToGhosts(card, before, ghosts));
  }
  cards.forEach(measureHeight);
  cards.forEach(findLinks);
  addRemarks(cards, step, before);
  cards.push(...ghosts.map(ghostCard));
  cards.forEach(measureWidth);
  return cards;
}
