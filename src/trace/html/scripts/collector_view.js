/* The strip above the heap: the root buffer, and how far a collection has come. */
/** @import { Step } from "./format.js" */
import { byId, element, fill } from "./dom.js";
import { linkToStep } from "./navigation.js";
import { mention } from "./prose.js";
import { grouped } from "./text.js";

const PHASES = { roots: "Roots", mark: "Mark grey", scan: "Scan", free: "Free white" };
const MOST_ROOTS_SHOWN = 8;

/**
 * A trace in which the collector has no part needs no strip.
 * @param {Step[]} steps
 */
export function startCollectorView(steps) {
  byId("collector").hidden = !steps.some((step) => step.phase || step.roots || step.more_roots);
}

/** @param {Step} step */
function drawRoots(step) {
  const shown = (step.roots ?? []).slice(0, MOST_ROOTS_SHOWN);
  const more = (step.roots?.length ?? 0) - shown.length + (step.more_roots ?? 0);
  const rest = more ? `${shown.length ? "+" : ""}${grouped(more)}` : !shown.length && "empty";
  return [...shown.map((id) => mention(`@${id}`)), rest && element("span", "rest", rest)];
}

/**
 * @param {Step[]} steps
 * @param {number} index  Of a step that belongs to a collection.
 */
function drawPhases(steps, index) {
  const now = Object.keys(PHASES).indexOf(steps[index].phase ?? "");
  return Object.entries(PHASES).map(([phase, label], order) => {
    const link = element("a", "", label);
    const there = index + order - now;
    link.id = `phase-${phase}`;
    link.ariaCurrent = order === now ? "step" : null;
    if (steps[there]?.phase === phase) {
      link.href = linkToStep(there);
    }
    return element("li", "", link);
  });
}

/**
 * @param {Step[]} steps
 * @param {number} index
 */
export function showCollector(steps, index) {
  fill(byId("roots"), ...drawRoots(steps[index]));
  fill(byId("phases"), ...(steps[index].phase ? drawPhases(steps, index) : []));
}
