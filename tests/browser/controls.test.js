/* Moving through a trace, and the page around the picture. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { page, pageFor, press, texts, visit } from "./harness.js";
import { long, tangle, traceOf } from "./made_up_traces.js";

const lesson = pageFor(
  traceOf(
    [1, 2, 3].map((line) => ({
      line,
      last_line: line,
      output: `${line}\n`,
      explanation: `It is ${line}.`,
      prediction: line === 3 ? "What comes after 2?" : undefined,
      c: { file: "counting.c", line: 10 * line, text: `ZVAL_LONG(&a, ${line});` },
      frames: [{ name: "main", variables: [long("$a", line)] }],
    })),
    {
      question: "How far can $a count?",
      source: { lines: ["echo $a = 1;", "echo $a = 2;", "echo $a = 3;"] },
      summary: ["To three."],
      reading: [{ topic: "Longs", minizval: "zval.h" }],
    },
  ),
);

const position = () => page.textContent("#position");

test("the keys go from the question through each step to the summary, and back", async () => {
  await visit(lesson);
  assert.deepEqual(await texts(".question"), ["How far can $a count?"]);
  const places = [];
  for (const key of "ArrowLeft ArrowRight PageDown n ArrowRight ArrowRight PageUp p Home End".split(
    " ",
  )) {
    await press(key);
    places.push((await position())?.replace(/Step (.) of 3/, "$1"));
  }
  assert.equal(places.join(" "), "Start 1 2 3 Summary Summary 3 2 Start Summary");
  assert.deepEqual(await texts("#slide :is(li, td)"), ["To three.", "Longs", "zval.h", "–"]);
});

test("a step shows its line, its C, its explanation and the output so far", async () => {
  await visit(lesson, 3);
  await page.click("#back");
  assert.deepEqual(await texts(".current, #c-name, #c, #output, #output mark, .explanation"), [
    "echo $a = 2;",
    "counting.c:20",
    "ZVAL_LONG(&a, 2);",
    "1\n2\n",
    "2\n",
    "It is 2.",
  ]);
});

test("a prediction is asked before its step is shown", async () => {
  await visit(lesson, 2);
  assert.deepEqual(await texts(".upcoming, .prediction"), [
    "echo $a = 3;",
    "Predict What comes after 2?",
  ]);
  await page.click("#next");
  assert.deepEqual(await texts("#telling p"), ["What comes after 2?", "It is 3."]);
});

test("the slider moves one step for one key, and the address follows", async () => {
  await visit(lesson);
  await page.fill("#slider", "0");
  await page.press("#slider", "ArrowRight");
  assert.equal(await position(), "Step 2 of 3");
  await page.waitForURL(/#step=2$/);
});

test("a link or a click on a line goes to a step, and a bad link to the nearest", async () => {
  await visit(lesson, 99);
  assert.equal(await position(), "Step 3 of 3");
  await page.click('#php [data-line="1"]');
  await page.getByText("Step 1 of 3").waitFor();
  await page.evaluate(() => (location.hash = "nonsense"));
  await page.getByText("Start", { exact: true }).waitFor();
});

test("the theme follows the system until the reader switches it", async () => {
  const paper = () => page.$eval("#php-pane", (pane) => getComputedStyle(pane).backgroundColor);
  await visit(lesson, 1);
  const light = await paper();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await paper(), light);
  await press("t");
  assert.equal(await paper(), light);
});

test("the keys zoom, and are off while the help is open", async () => {
  const width = () => page.$eval(".card", (card) => card.getBoundingClientRect().width);
  await visit(lesson, 1);
  const fitted = await width();
  await press("+");
  assert.ok((await width()) > fitted);
  await press("0", "?", "-", "ArrowRight");
  assert.ok(await page.isVisible("#help"));
  await press("Escape");
  assert.deepEqual([await width(), await position()], [fitted, "Step 1 of 3"]);
});

test("on a phone the page does not scroll sideways, and Next is in reach", async () => {
  await page.setViewportSize({ width: 360, height: 640 });
  for (const file of [lesson, pageFor(tangle(2, 20, 12))]) {
    await visit(file, 2);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    const next = await page.locator("#next").boundingBox();
    assert.ok(next && next.y + next.height <= 640 && next.height >= 40);
    assert.ok(await page.isVisible(".card"));
    assert.ok(await page.$eval("#php-pane", (pane) => pane.clientHeight > 40));
  }
});

test("a trace that was cut short says why, even if it has no steps", async () => {
  for (const steps of [[], [{}]]) {
    await visit(pageFor(traceOf(steps, { stopped: "out of memory" })));
    assert.deepEqual(await texts(".stopped"), ["Stopped out of memory"]);
  }
});

test("a later version is refused, while unknown words in this one are not", async () => {
  await visit(pageFor(traceOf([], { version: 2 })));
  assert.match(await page.innerText("body"), /it has version 2, and this page reads 1/);

  const variables = [{ ...long("$a", 1), type: "bigint", role: "new" }];
  const step = { phase: "new", detail: ["new"], frames: [{ name: "main", variables }] };
  await visit(pageFor({ ...traceOf([step]), novelty: 1 }));
  assert.deepEqual(await texts(".zval > *"), ["bigint", "1"]);
});
