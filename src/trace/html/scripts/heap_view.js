/* The picture of the heap, with its zoom and its switches. */
/** @import { Choices } from "./cards.js" */
/** @import { Step } from "./format.js" */
/** @import { Layout } from "./layout.js" */
import { showsDetail } from "./cards.js";
import { linesUnderHeap } from "./code_view.js";
import { byId, element, fill, reveal } from "./dom.js";
import { drawArrows } from "./draw_arrows.js";
import { drawCard } from "./draw_card.js";
import { layOut } from "./layout.js";
import { publishSizes, SIZE, USUAL_ROOM } from "./metrics.js";
import { routeArrows } from "./routes.js";
import { scenesOf } from "./scenes.js";
import { counted, grouped } from "./text.js";

/** A picture is scaled to fit its pane between `legible` and `large`. Beyond that it scrolls. */
const SCALE = {
  least: 0.2,
  squeezedOnPhone: 0.4, // Its pixels are fine, and a pinch enlarges them.
  squeezed: 0.56,
  legible: 0.66,
  scrolling: 0.8,
  large: 1.5,
  most: 3,
  notch: 1.2,
};

/** What the output pane takes from the picture when it is under it. */
const OUTPUT_REM = { frame: 3, line: 1.3 };

const DETAILS = /** @type {const} */ (["zvals", "buckets"]);

/**
 * A side of the picture once it is scaled. The first margin keeps its size, so that the outermost
 * frame stays where it is from scene to scene.
 * @param {number} length
 * @param {number} scale
 */
const scaled = (length, scale) => Math.floor(SIZE.margin + (length - SIZE.margin) * scale);

/**
 * @param {Layout} layout
 * @param {number} width  Of the room for it.
 * @param {number} height
 */
function fittingScale(layout, width, height) {
  const across = (width - SIZE.margin) / (layout.width - SIZE.margin);
  const down = (height - SIZE.margin) / (layout.height - SIZE.margin);
  // On a wider screen the words are larger, and so the picture may be.
  const large = SCALE.large * Math.max(1, width / USUAL_ROOM.width);
  const whole = Math.min(across, down, large);
  if (whole >= SCALE.legible) {
    return whole;
  }
  // Scrolling sideways hides the variables, so it is worth smaller print to avoid.
  const squeezed = width < USUAL_ROOM.width / 2 ? SCALE.squeezedOnPhone : SCALE.squeezed;
  return across >= squeezed ? Math.min(across, SCALE.scrolling) : SCALE.legible;
}

export class HeapView {
  /** @type {Choices} */
  #choices = { arrays: new Map() };
  #pane = byId("heap");
  #canvas = byId("canvas");
  #steps;
  #scenes;
  #index = 0;
  #height = 0;
  #scale = 1;
  /** @type {number | undefined} Set once the reader has zoomed. */
  #chosenScale;

  /** @param {Step[]} steps  At least one. */
  constructor(steps) {
    this.#steps = steps;
    this.#scenes = this.#layOutScenes();
    publishSizes(this.#canvas);
    addEventListener("resize", () => this.#resize());
    this.#canvas.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLElement && target.dataset.array) {
        this.#choices.arrays.set(Number(target.dataset.array), target.ariaExpanded !== "true");
        this.#layOutAgain();
        reveal(this.#pane, [byId(`card-@${target.dataset.array}`)]);
      }
    });
    for (const detail of DETAILS) {
      byId(detail).addEventListener("click", () => this.#toggle(detail));
    }
    byId("zoom-in").addEventListener("click", () => this.#zoom(this.#scale * SCALE.notch));
    byId("zoom-out").addEventListener("click", () => this.#zoom(this.#scale / SCALE.notch));
    byId("zoom-fit").addEventListener("click", () => this.#zoom(undefined));
  }

  /** @param {number} index */
  show(index) {
    this.#index = index;
    this.#draw();
    const changes = [".card.new", ".card .changed", ".card.freed"];
    reveal(
      this.#pane,
      changes.flatMap((selector) => [...this.#canvas.querySelectorAll(selector)]),
    );
  }

  #layOutScenes() {
    return scenesOf(this.#steps).map(({ first, steps }) => ({
      first,
      outputLines: steps.reduce((most, step) => Math.max(most, linesUnderHeap(step)), 0),
      ...layOut(steps, this.#choices),
    }));
  }

  get #scene() {
    return this.#scenes.findLast(({ first }) => first <= this.#index) ?? this.#scenes[0];
  }

  #draw() {
    const step = this.#steps[this.#index];
    const { first, cardsAt, columns } = this.#scene;
    const cards = cardsAt(this.#index - first);
    const routes = routeArrows(cards, columns);
    fill(this.#canvas, ...cards.map(drawCard), drawArrows(routes, step));
    const lowestLane = Math.max(0, ...routes.flatMap(({ heights }) => heights));
    this.#height = Math.max(lowestLane, ...cards.map(({ y, height }) => y + height)) + SIZE.margin;
    for (const detail of DETAILS) {
      byId(detail).ariaPressed = String(showsDetail(step, this.#choices, detail));
    }
    this.#showTotals(step);
    this.#resize();
  }

  /** @param {Step} step */
  #showTotals({ memory, more_values: more }) {
    const growth = memory - (this.#steps[this.#index - 1]?.memory ?? memory);
    const signed = `${growth > 0 ? "+" : "−"}${grouped(Math.abs(growth))}`;
    fill(
      byId("totals"),
      counted(memory, "byte"),
      growth !== 0 && element("mark", "", signed),
      more !== undefined && element("b", "", `and ${counted(more, "more value")}, not drawn`),
    );
  }

  #resize() {
    const { offsetWidth: width, offsetHeight: height } = byId("heap-room");
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    /** @param {number} lines */
    const heightAbove = (lines) =>
      Math.max(height / 2, height - (lines && OUTPUT_REM.frame + lines * OUTPUT_REM.line) * rem);
    /** @param {Layout & {outputLines: number}} scene */
    const scaleOf = (scene) =>
      this.#chosenScale ?? fittingScale(scene, width, heightAbove(scene.outputLines));
    /** @param {"width" | "height"} side */
    const largest = (side) =>
      this.#scenes.reduce((most, scene) => Math.max(most, scaled(scene[side], scaleOf(scene))), 0);
    this.#scale = scaleOf(this.#scene);
    this.#canvas.style.scale = String(this.#scale);
    byId("sheet").style.width = `${largest("width")}px`;
    byId("sheet").style.height = `${scaled(this.#height, this.#scale)}px`;
    this.#pane.style.setProperty("--tallest", `${largest("height")}px`);
  }

  /** @param {number | undefined} scale */
  #zoom(scale) {
    this.#chosenScale = scale && Math.min(Math.max(scale, SCALE.least), SCALE.most);
    this.#resize();
  }

  /** @param {"zvals" | "buckets"} detail */
  #toggle(detail) {
    this.#choices[detail] = !showsDetail(this.#steps[this.#index], this.#choices, detail);
    if (detail === "buckets") {
      this.#choices.arrays.clear();
    }
    this.#layOutAgain();
  }

  #layOutAgain() {
    this.#scenes = this.#layOutScenes();
    this.#draw();
  }
}
