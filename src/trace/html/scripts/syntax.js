/* Colours PHP and C, roughly: a wrong guess costs a colour and never a character. */
import { element } from "./dom.js";

const KEYWORDS = `abstract array as bool break case catch char class clone const continue default do
  double echo else elseif extends false final finally float fn for foreach function global if
  implements instanceof int interface list match new null private protected public return sizeof
  static struct switch throw true try typedef unset use void while NULL`;

const TOKEN = new RegExp(
  [
    String.raw`(?<comment>(?://|#).*|/\*[^]*?(?:\*/|$)|<\?php)`,
    String.raw`(?<string>"(?:\\[^]|[^"\\]+){0,999}"?|'(?:\\.|[^'\\\n]+){0,999}'?)`,
    String.raw`(?<variable>\$[\p{L}\w]+)`,
    String.raw`(?<number>\d[\w.]*)`,
    String.raw`(?<keyword>(?:${KEYWORDS.split(/\s+/).join("|")})\b)`,
    String.raw`(?<call>\w+(?=\())`,
    String.raw`\w+|\s+|[^]`,
  ].join("|"),
  "gu",
);

/**
 * @param {string} code
 * @returns {{kind: string | undefined, text: string}[][]} The tokens of each line.
 */
export function tokenize(code) {
  /** @type {ReturnType<typeof tokenize>} */
  const lines = [[]];
  for (const { 0: token, groups = {} } of code.matchAll(TOKEN)) {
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
