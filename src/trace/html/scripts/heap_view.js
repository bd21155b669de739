/* The picture of the heap, with its zoom and its switches. */
/** @import { Choices } from "./cards.js" */
/** @import { Step } from "./format.js" */
import { showsDetail } from "./cards.js";
import { byId, element, fill, reveal } from "./dom.js";
import { drawArrows } from "./draw_arrows.js";
import { drawCard } from "./draw_card.js";
import { layOut } from "./layout.js";
import { publishSizes, SIZE } from "./metrics.js";
import { routeArrows } from "./routes.js";
import { counted, grouped } from "./text.js";

/** A picture is scaled to fit its pane between `legible` and `large`. Beyond that it scrolls. */
const SCALE = { least: 0.2, legible: 0.68, scrolling: 0.9, large: 1.5, most: 3, notch: 1.2 };

const DETAILS = /** @type {const} */ (["zvals", "buckets"]);

export class HeapView {
  /** @type {Choices} */
  #choices = { arrays: new Map() };
  #pane = byId("heap");
  #canvas = byId("canvas");
  #steps;
  #layout;
  #index = 0;
  #height = 0;
  #scale = 1;
  /** @type {number | undefined} Set once the reader has zoomed. */
  #chosenScale;

  /** @param {Step[]} steps  At least one. */
  constructor(steps) {
    this.#steps = steps;
    this.#layout = layOut(steps, this.#choices);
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

  #draw() {
    const step = this.#steps[this.#index];
    const cards = this.#layout.cardsAt(this.#index);
    const routes = routeArrows(cards, this.#layout.columns);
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

  /** One scale serves the whole trace, or the cards would move. */
  #fittingScale() {
    const room = byId("heap-room");
    const across = room.offsetWidth / this.#layout.width;
    const whole = Math.min(across, room.offsetHeight / this.#layout.height, SCALE.large);
    return whole >= SCALE.legible
      ? whole
      : Math.max(SCALE.legible, Math.min(across, SCALE.scrolling));
  }

  #resize() {
    this.#scale = this.#chosenScale ?? this.#fittingScale();
    this.#canvas.style.scale = String(this.#scale);
    byId("sheet").style.width = `${Math.floor(this.#layout.width * this.#scale)}px`;
    byId("sheet").style.height = `${Math.floor(this.#height * this.#scale)}px`;
    this.#pane.style.setProperty("--tallest", `${Math.ceil(this.#layout.height * this.#scale)}px`);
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
    this.#layout = layOut(this.#steps, this.#choices);
    this.#draw();
  }
}
