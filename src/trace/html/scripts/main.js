/*
 * The viewer. It reads the trace out of the page and shows one position at a time.
 *
 *   scenes                                  which steps share a layout
 *   cards -> plots -> columns -> layout     where every card is, worked out once for a scene
 *   routes -> tracks                        where one step's arrows run
 *   draw_*                                  elements for the above
 *   *_view                                  the panes of the page
 */
/** @import { Trace } from "./format.js" */
import { CodeView } from "./code_view.js";
import { showCollector, startCollectorView } from "./collector_view.js";
import { byId, element } from "./dom.js";
import { FORMAT_VERSION } from "./format.js";
import { HeapView } from "./heap_view.js";
import { startKeyboard } from "./keyboard.js";
import { Navigation } from "./navigation.js";
import { startSpotlight } from "./spotlight.js";
import { showOpening, showStory, showSummary } from "./story_view.js";

/** @returns {Trace} */
function readTrace() {
  const trace = JSON.parse(byId("trace").textContent);
  if (trace?.format !== "minizval-trace") {
    throw new Error("it is not a minizval trace");
  }
  if (trace.version > FORMAT_VERSION) {
    throw new Error(`it has version ${trace.version}, and this page reads ${FORMAT_VERSION}`);
  }
  return trace;
}

function switchTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
}

/** @param {Trace} trace */
function startViewer(trace) {
  const { steps } = trace;
  const code = new CodeView(trace);
  const heap = steps.length > 0 ? new HeapView(steps) : undefined;
  const help = /** @type {HTMLDialogElement} */ (byId("help"));
  byId("title").textContent = byId("title").title = trace.title;
  byId("theme").addEventListener("click", switchTheme);
  byId("show-help").addEventListener("click", () => help.showModal());
  startCollectorView(steps);
  startKeyboard();
  startSpotlight();

  new Navigation(trace, (position) => {
    const isStep = position in steps;
    byId("stage").hidden = !isStep;
    byId("slide").hidden = isStep;
    code.show(position);
    if (isStep) {
      showCollector(steps, position);
      showStory(trace, position);
      heap?.show(position);
    } else {
      (position < 0 ? showOpening : showSummary)(trace);
    }
  }).start();
}

try {
  startViewer(readTrace());
} catch (error) {
  const reason = error instanceof Error ? error.message : String(error);
  document.body.replaceChildren(element("p", "failure", `The trace cannot be shown: ${reason}.`));
}
