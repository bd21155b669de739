/*
 * The sizes of the picture, in pixels before zooming. Layout has to know how large every card of
 * every step is without drawing it, so the scripts own these and the style sheets follow.
 */

export const SIZE = {
  font: 14,
  smallFont: 11,
  header: 32,
  row: 28,
  zvalRow: 54, // A variable drawn as its two 8-byte words.
  zvalWidth: 290,
  note: 19, // A line of small print.
  padding: 8, // Left and right of the rows.
  inset: 4, // Above and below them.
  dot: 20, // From a card's right edge to where its arrows start.
  longestName: 180,
  longestText: 230,
  slotColumn: 74, // The slots, and the room for their arrows.
  indexColumn: 26,
  hashColumn: 64,
  nextColumn: 58,
  cardGap: 26,
  frameGap: 14,
  margin: 22,
};

/** The room for the picture on a laptop. */
export const USUAL_ROOM = { width: 1000, height: 520 };

/**
 * Hands the sizes to CSS: `zvalRow` becomes `--zval-row`.
 * @param {HTMLElement} root
 */
export function publishSizes(root) {
  for (const [name, size] of Object.entries(SIZE)) {
    const property = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    root.style.setProperty(`--${property}`, `${size}px`);
  }
}
