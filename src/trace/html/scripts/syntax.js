/* Colours PHP and C, roughly: a wrong guess costs a colour and never a character. */
import { element } from "./dom.js";

const SHARED_KEYWORDS = `bool break case const continue default do else false float for if int return
  static switch true void while`;

/**
 * @param {string} comment  What starts a comment that ends with its line.
 * @param {string} keywords
 */
const tokenPattern = (comment, keywords) =>
  new RegExp(
    [
      String.raw`(?<comment>(?:${comment}).*|/\*[^]*?(?:\*/|$)|<\?php)`,
      String.raw`(?<string>"(?:\\[^]|[^"\\]+){0,999}"?|'(?:\\.|[^'\\\n]+){0,999}'?)`,
      String.raw`(?<variable>\$[\p{L}\w]+)`,
      String.raw`(?<number>\d[\w.]*)`,
      String.raw`(?<keyword>(?:${`${SHARED_KEYWORDS} ${keywords}`.split(/\s+/).join("|")})\b)`,
      String.raw`(?<call>\w+(?=\())`,
      String.raw`(?<arrow>->)`,
      String.raw`\w+|\s+|[^]`,
    ].join("|"),
    "gu",
  );

const TOKENS = {
  php: tokenPattern(
    "//|#",
    `abstract array as catch class clone echo elseif extends final finally fn foreach function global
    implements instanceof interface list match new null private protected public throw try unset use`,
  ),
  c: tokenPattern("//", "char double sizeof struct typedef NULL"),
};

/**
 * @param {string} code
 * @param {keyof typeof TOKENS} language
 * @returns {{kind: string | undefined, text: string}[][]} The tokens of each line.
 */
export function tokenize(code, language) {
  /** @type {ReturnType<typeof tokenize>} */
  const lines = [[]];
  for (const { 0: token, groups = {} } of code.matchAll(TOKENS[language])) {
    const kind = Object.keys(groups).find((name) => groups[name]);
    token.split("\n").forEach((text, index) => {
      if (index > 0) {
        lines.push([]);
      }
      lines[lines.length - 1].push({ kind, text });
    });
  }
  return lines;
}

/** @param {ReturnType<typeof tokenize>[number]} tokens */
export function drawCode(tokens) {
  const code = element("code", "");
  for (const { kind, text } of tokens) {
    code.append(kind ? element("span", `token-${kind}`, text) : text);
  }
  const indent = code.textContent.search(/\S|$/);
  code.style.setProperty("--indent", `${Math.min(indent, 16) + 2}ch`);
  return code;
}
