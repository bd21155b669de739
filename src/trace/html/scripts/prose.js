/* Sentences, with the code and the ids in them picked out. Every character stays as written. */
import { element } from "./dom.js";

const NOTABLE = new RegExp(
  `(${[
    String.raw`@\d+\b(?:->\w{1,20})?`,
    String.raw`\d+ → \d+`,
    String.raw`\$[\p{L}\w]+(?:\[[^\[\]]{0,20}\]|->\w+)*`,
    String.raw`\b(?:\w+::)?\w+\([^()]{0,40}\)`,
    String.raw`\b[A-Za-z]*_\w+`,
  ].join("|")})`,
  "u",
);

/**
 * A card's key, which lights up the card when it is pointed at.
 * @param {string} key
 */
export function mention(key) {
  const span = element("span", "mention", key);
  span.dataset.mention = key;
  return span;
}

/** @param {string} text */
export function prose(text) {
  return text.split(NOTABLE).map((part, index) => {
    if (index % 2 === 0) {
      return part;
    }
    const [, key, rest] = /^(@\d+)(.*)/.exec(part) ?? [];
    if (key) {
      return element("span", "unbroken", mention(key), rest);
    }
    return part.includes("→") ? element("span", "unbroken", part) : element("code", "", part);
  });
}
