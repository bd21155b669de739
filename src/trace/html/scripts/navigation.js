/*
 * Where the reader is, and the buttons, slider and links that move them.
 *
 * A position is the index of a step. The opening slide, if the trace needs one, is at -1, and the
 * summary is one past the last step. Their links are #start, #step=1 and so on, and #summary.
 */
/** @import { Trace } from "./format.js" */
import { byId, element, fill } from "./dom.js";
import { grouped } from "./text.js";

/** Browsers limit how often a page may change its address, and a held key would pass that. */
const ADDRESS_DELAY_MS = 150;

const MOST_TICKS = 100;

/** @param {number} index */
export const linkToStep = (index) => `#step=${index + 1}`;

export class Navigation {
  #slider = /** @type {HTMLInputElement} */ (byId("slider"));
  #steps;
  #first;
  #last;
  #show;
  #position = NaN;
  #addressTimer = 0;

  /**
   * @param {Trace} trace
   * @param {(position: number) => void} show
   */
  constructor({ steps, question, summary, reading }, show) {
    this.#steps = steps;
    this.#show = show;
    this.#first = question || steps.length === 0 || steps[0].prediction ? -1 : 0;
    this.#last = summary || reading ? steps.length : steps.length - 1;
    this.#slider.min = String(this.#first);
    this.#slider.max = String(this.#last);
    this.#drawTicks();
  }

  /** Shows the position in the address, and from then on follows the reader. */
  start() {
    this.#slider.addEventListener("input", () => this.#go(this.#slider.valueAsNumber));
    byId("first").addEventListener("click", () => this.#go(this.#first));
    byId("back").addEventListener("click", () => this.#go(this.#position - 1));
    byId("next").addEventListener("click", () => this.#go(this.#position + 1));
    byId("last").addEventListener("click", () => this.#go(this.#last));
    addEventListener("hashchange", () => this.#go(this.#positionInAddress()));
    this.#go(this.#positionInAddress());
  }

  #positionInAddress() {
    const step = /^#step=(\d+)$/.exec(location.hash);
    if (step) {
      return Math.min(Number(step[1]), this.#steps.length) - 1;
    }
    return location.hash === "#summary" ? this.#last : this.#first;
  }

  /** @param {number} wanted */
  #go(wanted) {
    const position = Math.min(Math.max(wanted, this.#first), this.#last);
    if (position !== this.#position) {
      this.#position = position;
      this.#showControls();
      this.#show(position);
    }
  }

  #describe() {
    const [position, count] = [this.#position, this.#steps.length];
    if (position < 0) {
      return { link: "#start", label: "Start" };
    }
    return position === count
      ? { link: "#summary", label: "Summary" }
      : { link: linkToStep(position), label: `Step ${grouped(position + 1)} of ${grouped(count)}` };
  }

  #showControls() {
    const { link, label } = this.#describe();
    this.#slider.valueAsNumber = this.#position;
    this.#slider.ariaValueText = label;
    this.#slider.style.setProperty("--progress", this.#share(this.#position));
    Object.assign(byId("position"), { href: link, textContent: label });
    // Unlike `disabled`, this lets a button keep the focus.
    byId("first").ariaDisabled = byId("back").ariaDisabled = String(this.#position === this.#first);
    byId("last").ariaDisabled = byId("next").ariaDisabled = String(this.#position === this.#last);
    clearTimeout(this.#addressTimer);
    const address = location.hash;
    this.#addressTimer = window.setTimeout(
      () => location.hash === address && history.replaceState(null, "", link),
      ADDRESS_DELAY_MS,
    );
  }

  /**
   * How far along the slider a position is.
   * @param {number} position
   */
  #share = (position) => `${(100 * (position - this.#first)) / (this.#last - this.#first || 1)}%`;

  /** Marks the predictions and the collections on the slider. */
  #drawTicks() {
    const ticks = this.#steps.flatMap((step, index) => {
      const isAsking = this.#steps[index + 1]?.prediction !== undefined;
      if (!isAsking && !step.phase) {
        return [];
      }
      const tick = element("i", isAsking ? "asks" : "collects");
      tick.style.left = this.#share(index);
      return [tick];
    });
    const stride = Math.ceil(ticks.length / MOST_TICKS);
    fill(byId("ticks"), ...ticks.filter((_, index) => index % stride === 0));
    byId("position").style.minWidth = `${2 * grouped(this.#steps.length).length + 8}ch`;
  }
}
