/*
 * Draws the inside of an open array.
 *
 *   slots      #  key  h      next   value
 *   [ 5 ]--+   0  "a"  …b606   - <+  [ long | 1 ]
 *   [ 6 ]  |   1  tombstone       |
 *   [ 7 ]  +-> 2  "q"  …b616   0 -+  [ long | 3 ]
 *   [ 8 ]      5 spare
 */
/** @import { Card } from "./cards.js" */
/** @import { Entry, Table } from "./format.js" */
import { keyOffset, SLOT_HEIGHT, SMALL_TABLE } from "./cards.js";
import { classesIf, element, graphic } from "./dom.js";
import { arrowhead } from "./draw_arrows.js";
import { clipped, drawName, drawZval } from "./draw_zval.js";
import { isTombstone } from "./format.js";
import { SIZE } from "./metrics.js";
import { counted, grouped } from "./text.js";

const SLOT_WIDTH = 30;
const HASH_DIGITS = 5;

/** @param {Entry} entry */
const nextBucket = ({ bucket }) => bucket?.next;

/** @param {Entry} entry */
function drawHash({ bucket }) {
  const digits = (bucket?.hash ?? "").replace(/^0*(?=.)/, "");
  const short = digits.length > HASH_DIGITS ? `…${digits.slice(-HASH_DIGITS)}` : `0x${digits}`;
  return clipped("hash", short, `h = 0x${digits}, in slot ${bucket?.slot}`);
}

/**
 * @param {Entry} entry
 * @param {number} index
 * @param {boolean} isHash
 */
function drawBucket(entry, index, isHash) {
  const position = element("span", isHash ? "index" : "name", String(index));
  if (isTombstone(entry)) {
    const classes = `tombstone ${classesIf({ changed: entry.changed })}`;
    const grave = element("span", classes, isHash ? "tombstone" : "hole");
    return element("div", "row", position, grave);
  }
  if (!isHash) {
    return element("div", "row", drawName(entry), drawZval(entry));
  }
  const next = element("span", "next", String(nextBucket(entry) ?? "–"));
  return element("div", "row", position, drawName(entry), drawHash(entry), next, drawZval(entry));
}

/** @param {Table} table */
function drawSpareRoom(table) {
  const spare = table.size - table.used;
  const room = element("div", "spare", element("span", "", `${grouped(spare)} spare`));
  room.style.setProperty("--buckets", String(table.size <= SMALL_TABLE ? spare : 1));
  return spare > 0 && table.layout !== "unallocated" && room;
}

/** @param {number} index */
const bucketMiddle = (index) => (index + 0.5) * SIZE.row;

/**
 * @param {boolean} collides
 * @param {string} d
 * @param {Element} head
 */
const chainArrow = (collides, d, head) =>
  graphic("g", { class: `chain ${classesIf({ collides })}` }, graphic("path", { d }), head);

/**
 * The slots, and an arrow from each to the first bucket of its chain. Empty slots give up their
 * height, and then their numbers, when there is not room for all.
 * @param {Card} card
 * @param {number[]} slots
 */
function drawSlots({ rows, rowsHeight }, slots) {
  const used = slots.filter((head) => head >= 0).length;
  const usedHeight = Math.max(SLOT_HEIGHT.used, rowsHeight / slots.length);
  const emptyHeight = (rowsHeight - used * usedHeight) / (slots.length - used);
  let bottom = 0;
  return slots.map((head, slot) => {
    const height = head < 0 ? emptyHeight : usedHeight;
    const middle = bottom + height / 2;
    const tip = { x: SIZE.slotColumn, y: bucketMiddle(Math.min(head, rows.length)) };
    const bend = (SLOT_WIDTH + tip.x - 6) / 2;
    const d = `M${SLOT_WIDTH} ${middle}C${bend} ${middle} ${bend} ${tip.y} ${tip.x - 6} ${tip.y}`;
    const collides = head in rows && nextBucket(rows[head]) !== undefined;
    bottom += height;
    return graphic(
      "g",
      { class: `slot ${classesIf({ used: head >= 0, collides })}` },
      graphic("rect", { y: bottom - height, width: SLOT_WIDTH, height }),
      height >= 11 && graphic("text", { x: SLOT_WIDTH / 2, y: middle + 3.5 }, String(slot)),
      head >= 0 && chainArrow(collides, d, arrowhead(tip, 7, 7)),
    );
  });
}

/**
 * An arc from each bucket to the next of its chain.
 * @param {Card} card
 */
function drawChainLinks(card) {
  const x = keyOffset(card.table) + card.nameWidth + SIZE.hashColumn + 26;
  return card.rows.map((entry, index) => {
    const next = nextBucket(entry);
    if (next === undefined || next >= card.rows.length) {
      return false;
    }
    const lean = Math.sign(index - next) * 4;
    const [from, to] = [bucketMiddle(index) - lean, bucketMiddle(next) + lean];
    const bulge = x + Math.min(20 + 3 * Math.abs(index - next), 36);
    const d = `M${x} ${from}C${bulge} ${from} ${bulge} ${to} ${x + 6} ${to}`;
    return chainArrow(true, d, arrowhead({ x, y: to }, -7, 7));
  });
}

/** @param {Table} table */
const drawHeadings = (table) =>
  element(
    "div",
    "headings",
    table.slots && element("span", "slots", "slots"),
    ...[
      ["index", "#"],
      ["name", "key"],
      ["hash", "h"],
      ["next", "next"],
      ["", "zval"],
    ].map(([column, heading]) => element("span", column, heading)),
  );

/**
 * @param {Card} card
 * @param {Table} table
 */
export function drawTable(card, table) {
  const isHash = table.layout === "hash";
  const hidden = table.used - card.rows.length;
  const storage = element(
    "div",
    `storage ${classesIf({ "has-slots": table.slots })}`,
    ...card.rows.map((entry, index) => drawBucket(entry, index, isHash)),
    hidden > 0 && element("div", "row note", `and ${counted(hidden, "more bucket")}`),
    drawSpareRoom(table),
    isHash &&
      graphic(
        "svg",
        { class: "chains", "aria-hidden": "true" },
        ...drawSlots(card, table.slots ?? []),
        ...drawChainLinks(card),
      ),
  );
  storage.style.height = `${card.rowsHeight}px`;
  return [isHash && drawHeadings(table), storage];
}
