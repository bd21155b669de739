/* Draws a card: a frame, or a value on the heap. */
/** @import { Card } from "./cards.js" */
/** @import { Value } from "./format.js" */
/** @import { PlacedCard } from "./layout.js" */
import { classesIf, element } from "./dom.js";
import { drawTable } from "./draw_table.js";
import { clipped, drawName, drawZval, drawZvalWords } from "./draw_zval.js";
import { uncountedFlag } from "./format.js";

/**
 * @param {Card} card
 * @param {Value} value
 */
function drawBadge(card, value) {
  const word = card.isFreed ? "freed" : uncountedFlag(value);
  if (word) {
    return element("span", "badge", element("small", "", word));
  }
  const before = value.refcount_before;
  return element(
    "span",
    `badge ${classesIf({ changed: before !== undefined })}`,
    element("small", "", "refcount"),
    before !== undefined && element("span", "before", `${before}→`),
    element("b", "refcount", String(value.refcount)),
  );
}

/**
 * @param {Card} card
 * @param {Value} array
 */
function drawOpener(card, array) {
  const button = element("button", "opener");
  button.id = `open-${array.id}`;
  button.title = button.ariaLabel = `Buckets of array ${card.key}`;
  button.ariaExpanded = String(card.table !== undefined);
  button.dataset.array = String(array.id);
  return button;
}

/** @param {Card} card */
function drawHeader(card) {
  const { value } = card;
  return element(
    "div",
    "card-header",
    value?.table && !card.isFreed && drawOpener(card, value),
    clipped("title", card.title),
    value && element("span", "id", card.key),
    value && drawBadge(card, value),
  );
}

/** @param {Card} card */
function drawRows(card) {
  if (card.table) {
    return drawTable(card, card.table);
  }
  const drawCell = card.showsZvals ? drawZvalWords : drawZval;
  return [
    card.text !== undefined && element("div", "row", clipped("text", card.text)),
    ...card.rows.map((entry) => element("div", "row", drawName(entry), drawCell(entry))),
  ];
}

/** @param {PlacedCard} card */
export function drawCard(card) {
  const value = card.isFreed ? undefined : card.value;
  const state = classesIf({
    freed: card.isFreed,
    new: value?.change === "new",
    changed: value?.change === "changed",
    unreachable: value?.unreachable,
    "shows-zvals": card.showsZvals,
  });
  const box = element(
    "div",
    `card ${state}`,
    drawHeader(card),
    element(
      "div",
      "card-body",
      ...card.preface.map((line) => element("div", "note", line)),
      ...drawRows(card),
      ...card.notes.map((line) => element("div", "note", line)),
    ),
    ...card.remarks.map(({ text, tone }) => element("div", `note remark ${tone}`, text)),
  );
  box.id = `card-${card.key}`;
  box.tabIndex = 0;
  box.role = "group";
  box.ariaLabel = card.value ? `${card.title} ${card.key}` : `frame ${card.title}`;
  Object.assign(box.dataset, { key: card.key, kind: card.kind, colour: card.colour ?? "" });
  box.style.cssText = `
    left: ${card.x}px; top: ${card.y}px; width: ${card.width}px; height: ${card.height}px;
    --name-width: ${card.nameWidth}px; --tag-width: ${card.tagWidth}px`;
  return box;
}
