/* Draws one zval and its name. */
/** @import { Entry } from "./format.js" */
import { valueCaption } from "./captions.js";
import { classesIf, element } from "./dom.js";
import { holdsCount, isCollectable } from "./format.js";

/**
 * Text that may be cut to fit, and is whole in its tooltip.
 * @param {string} classes
 * @param {string} text
 * @param {string} [whole]
 */
export function clipped(classes, text, whole = text) {
  const span = element("span", `clipped ${classes}`, text);
  span.title = whole;
  return span;
}

/** @param {Entry} entry */
export function drawName(entry) {
  return entry.role === "hidden"
    ? clipped("name hidden-holder", entry.name, `${entry.name}: a holder that PHP code cannot name`)
    : clipped("name", entry.name);
}

/**
 * @param {Entry} entry
 * @param {string} classes
 * @param {HTMLElement[]} parts
 */
function zvalCell(entry, classes, ...parts) {
  const state = { changed: entry.changed, dangling: entry.dangling, pointer: entry.target };
  const cell = element("span", `zval ${classes} ${classesIf(state)}`, ...parts);
  cell.dataset.kind = entry.type;
  if (entry.target) {
    cell.dataset.mention = `@${entry.target}`;
  }
  return cell;
}

/** @param {Entry} entry */
const drawValue = (entry) => clipped("value", valueCaption(entry), entry.text);

/**
 * A zval as its type tag and its value.
 * @param {Entry} entry
 */
export const drawZval = (entry) =>
  zvalCell(entry, "", element("span", "tag", entry.type), drawValue(entry));

/**
 * A zval as it lies in memory: a word for the value, and a word that starts with type and flags.
 * @param {Entry} entry
 */
export function drawZvalWords(entry) {
  const flags = [holdsCount(entry) && "refcounted", isCollectable(entry) && "collectable"];
  const bits = entry.bits ? `0x${entry.bits}` : valueCaption(entry) ? "pointer" : "value unused";
  const type = `IS_${entry.type.toUpperCase()} ${entry.type_info & 0xff}`;
  return zvalCell(
    entry,
    "words",
    element("span", "word", element("span", "bits", bits), drawValue(entry)),
    element(
      "span",
      "word",
      element("span", "tag", type),
      element("span", "flags", flags.filter(Boolean).join(" + ") || "no flags"),
    ),
  );
}
