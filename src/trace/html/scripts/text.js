/* Wording numbers, and measuring text without laying it out. */

const numberFormat = new Intl.NumberFormat("en");

/** @param {number} number */
export const grouped = (number) => numberFormat.format(number);

/**
 * "1 byte", "1,024 bytes".
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

const RULER_SIZE = 100;
const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
ruler.font = `${RULER_SIZE}px ${getComputedStyle(document.body).getPropertyValue("--mono")}`;
const asciiWidth = ruler.measureText("0").width;

/** @type {Map<string, number>} */
const measuredWidths = new Map();

/** @param {string} text */
function rulerWidth(text) {
  if (/^[ -~]*$/.test(text)) {
    return text.length * asciiWidth;
  }
  const width = measuredWidths.get(text) ?? ruler.measureText(text).width;
  measuredWidths.set(text, width);
  return width;
}

/**
 * The width of `text` in the monospaced font, with a little to spare for rounding.
 * @param {string} text
 * @param {number} fontSize
 */
export const textWidth = (text, fontSize) =>
  Math.ceil((rulerWidth(text) * fontSize * 1.02) / RULER_SIZE);
