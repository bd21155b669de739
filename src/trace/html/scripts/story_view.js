/* The words: under each picture, and on the slides before the first step and after the last. */
/** @import { Step, Trace } from "./format.js" */
import { byId, element, fill } from "./dom.js";
import { prose } from "./prose.js";
import { counted, grouped } from "./text.js";

/**
 * @param {string} classes
 * @param {string} label
 * @param {string | undefined} text
 */
const callout = (classes, label, text) =>
  text !== undefined &&
  element("p", `callout ${classes}`, element("b", "label", label), " ", ...prose(text));

/** @param {string[]} sentences */
const bullets = (sentences) =>
  element("ul", "", ...sentences.map((sentence) => element("li", "", ...prose(sentence))));

/** @param {Step} step */
function showEvents({ events, more_events: more = 0 }) {
  byId("events").hidden = events.length === 0;
  byId("event-count").textContent = counted(events.length + more, "engine event");
  fill(
    byId("event-list"),
    ...events.map(({ text }) => element("li", "", text)),
    more > 0 && element("li", "", `and ${grouped(more)} more`),
  );
}

/**
 * A prediction is asked under the picture of the step before, and repeated above its answer.
 * @param {Trace} trace
 * @param {number} index
 */
export function showStory({ steps, stopped }, index) {
  const step = steps[index];
  const { explanation, narration } = step;
  fill(
    byId("telling"),
    step.prediction !== undefined && element("p", "asked", ...prose(step.prediction)),
    explanation !== undefined && element("p", "explanation", ...prose(explanation)),
    callout("prediction", "Predict", steps[index + 1]?.prediction),
    index === steps.length - 1 && callout("stopped", "Stopped", stopped),
  );
  fill(byId("narration"), bullets(narration.length ? narration : ["Nothing to report."]));
  showEvents(step);
  byId("story").scrollTop = 0;
}

/** @param {Trace} trace */
export function showOpening({ title, question, steps, stopped }) {
  const hint = steps.length ? "Press → or Next to begin." : "No steps were recorded.";
  fill(
    byId("slide"),
    element("h2", "label", question ? "The question" : title),
    question !== undefined && element("p", "question", ...prose(question)),
    callout("prediction", "Predict", steps[0]?.prediction),
    steps.length === 0 && callout("stopped", "Stopped", stopped),
    element("p", "hint", hint),
  );
}

/** @param {NonNullable<Trace["reading"]>} reading */
function drawReading(reading) {
  const headings = ["Where to read on", "libminizval", "php-src"];
  const rows = reading.map(({ topic, minizval, php }) =>
    element(
      "tr",
      "",
      element("td", "", ...prose(topic)),
      ...[minizval, php].map((place) => element("td", "", element("code", "", place ?? "–"))),
    ),
  );
  const head = element("tr", "", ...headings.map((heading) => element("th", "label", heading)));
  return element("table", "", head, ...rows);
}

/** @param {Trace} trace */
export function showSummary({ question, summary, reading }) {
  fill(
    byId("slide"),
    question !== undefined && element("p", "asked", ...prose(question)),
    summary && element("h2", "label", "What to remember"),
    summary && bullets(summary),
    reading && drawReading(reading),
  );
}
