/* The panes at the side: the PHP, the C that ran, and the output so far. */
/** @import { Step, Trace } from "./format.js" */
import { byId, element, fill, reveal } from "./dom.js";
import { linkToStep } from "./navigation.js";
import { drawCode, tokenize } from "./syntax.js";
import { counted } from "./text.js";

/** Laying out more than this much earlier output would slow every step. */
const MOST_EARLIER_OUTPUT = 20_000;

const SIDE_COLUMNS = 56;

/**
 * @param {string} code
 * @param {"php" | "c"} language
 * @param {number} first  The number of its first line.
 */
function drawListing(code, language, first) {
  return tokenize(code, language).map((tokens, index) => {
    const line = element("div", "line", drawCode(tokens));
    line.dataset.line = String(first + index);
    return line;
  });
}

/** @param {Step} step */
const outputOf = ({ output = "", more_output: more }) =>
  more ? `${output}[and ${counted(more, "more byte")}]\n` : output;

/**
 * Whether output, such as a report, would wrap so often at the side that it belongs under the heap.
 * @param {string} output
 */
const isWide = (output) =>
  output.split("\n").filter((line) => line.length > SIDE_COLUMNS).length > 1;

/**
 * How many lines of output a step shows under the heap.
 * @param {Step} step
 */
export const linesUnderHeap = (step) =>
  isWide(outputOf(step)) ? outputOf(step).split("\n").length : 0;

export class CodeView {
  #steps;
  #lines;
  #index = -1;
  /** @type {HTMLElement[]} */
  #marked = [];

  /** @param {Trace} trace */
  constructor({ source, steps }) {
    this.#steps = steps;
    this.#lines = drawListing(source.lines.join("\n"), "php", 1);
    this.#lines.forEach((line) => byId("php").append(line));
    byId("php").style.setProperty("--digits", `${String(source.lines.length).length}ch`);
    byId("php").addEventListener("click", ({ target }) => this.#goToLine(target));
    byId("php-name").textContent = source.name ?? "";
    byId("php-pane").hidden = source.lines.length === 0;
    byId("c-pane").hidden = !steps.some((step) => step.c);
    byId("output-pane").hidden = !steps.some(outputOf);
  }

  /** @param {number} index  -1 before the first step, and the number of steps after the last. */
  show(index) {
    this.#index = index;
    this.#showC(this.#steps[index]?.c);
    this.#showOutput(index);
    this.#markLines(this.#steps[index], this.#steps[index + 1]);
  }

  /** @param {Step | undefined} step */
  #linesOf(step) {
    return step?.line ? this.#lines.slice(step.line - 1, step.last_line) : [];
  }

  /**
   * @param {Step | undefined} step
   * @param {Step | undefined} next
   */
  #markLines(step, next) {
    const callers = step?.frames.slice(0, -1) ?? [];
    // A step with no PHP of its own goes on with the statement before it.
    const statement =
      step && this.#steps.findLast(({ line }, index) => line && index <= this.#index);
    const marks = {
      current: this.#linesOf(step?.c ? statement : step),
      upcoming: this.#linesOf(next).slice(0, next?.prediction ? undefined : 1),
      calling: callers.flatMap(({ line }) => (line && this.#lines[line - 1]) || []),
    };
    this.#marked.forEach((line) => (line.className = "line"));
    this.#marked = Object.values(marks).flat();
    for (const [mark, lines] of Object.entries(marks)) {
      lines.forEach((line) => line.classList.add(mark));
    }
    byId("php").classList.toggle("predicting", next?.prediction !== undefined);
    reveal(byId("php"), [...marks.current, ...marks.upcoming]);
  }

  /** @param {Step["c"]} c */
  #showC(c) {
    byId("c-name").textContent = c ? `${c.file}:${c.line}` : "";
    fill(byId("c"), ...(c ? drawListing(c.text, "c", c.line) : []));
  }

  /** @param {number} index */
  #outputBefore(index) {
    let earlier = "";
    for (let i = index - 1; i >= 0 && earlier.length <= MOST_EARLIER_OUTPUT; i--) {
      earlier = outputOf(this.#steps[i]) + earlier;
    }
    return earlier;
  }

  /** @param {number} index */
  #showOutput(index) {
    const latest = index in this.#steps ? outputOf(this.#steps[index]) : "";
    const earlier = isWide(latest) ? "" : this.#outputBefore(index);
    const pane = byId("output");
    fill(
      pane,
      earlier.length > MOST_EARLIER_OUTPUT && element("i", "", "[earlier output left out]\n"),
      element("span", isWide(earlier) ? "unwrapped" : "", earlier),
      latest !== "" && element("mark", "", latest),
    );
    if (isWide(latest)) {
      byId("story").before(byId("output-pane"));
    } else if (!byId("side").contains(pane)) {
      byId("side").append(byId("output-pane"));
    }
    pane.scrollTop = pane.scrollHeight;
    reveal(pane, [...pane.querySelectorAll("mark")], 8);
  }

  /**
   * Goes to the next step that runs the clicked line, or failing that the first.
   * @param {EventTarget | null} target
   */
  #goToLine(target) {
    const line = target instanceof Element && target.closest(".line")?.getAttribute("data-line");
    const runs = [...this.#steps.keys()].filter((index) => {
      const { line: first = 0, last_line: last = 0 } = this.#steps[index];
      return first <= Number(line) && Number(line) <= last;
    });
    if (line && runs.length > 0 && getSelection()?.isCollapsed) {
      location.replace(linkToStep(runs.find((index) => index > this.#index) ?? runs[0]));
    }
  }
}
