/* Pages that the lessons and the command really write. $BUILD names the folder that has them. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { page, pageFor, press, ROOT, scratchFile, texts, visit } from "./harness.js";
import { inspectEveryStep } from "./inspection.js";

const BUILD = process.env.BUILD ?? join(ROOT, "build/tests");

/** @param {string} name  Of its source, without the suffix. */
function lessonPage(name) {
  const file = scratchFile(".html");
  execFileSync(join(BUILD, "examples", name), [`--html=${file}`]);
  return file;
}

/**
 * @param {string | Buffer} code
 * @param {string} [suffix]  Of the script's name.
 */
function scriptPage(code, suffix = ".php") {
  const [script, file] = [scratchFile(suffix), scratchFile(".html")];
  writeFileSync(script, code);
  execFileSync(join(BUILD, "minizval"), ["html", "--output", file, script]);
  return file;
}

/** Steps through the open page both ways, and returns how many steps it has. */
async function inspect() {
  const { steps, arrows, faults } = await page.evaluate(inspectEveryStep);
  assert.deepEqual(faults, []);
  assert.ok(arrows > 0);
  return steps;
}

/** Shows the first step from the start on in which `selector` matches. @param {string} selector */
async function stepUntil(selector) {
  await press("Home");
  while (!(await page.locator(selector).first().isVisible())) {
    assert.equal(await page.getAttribute("#next", "aria-disabled"), "false", `no ${selector}`);
    await press("n");
  }
}

const lessons = readdirSync(join(ROOT, "examples")).flatMap(
  (file) => /^\d\d_\w+(?=\.c$)/.exec(file) ?? [],
);

test("there are lessons to test", () => assert.ok(lessons.length >= 12));

for (const name of lessons) {
  test(`${name} has a question, a summary, and pictures without a fault`, async () => {
    await visit(lessonPage(name));
    assert.ok(await page.isVisible(".question"));
    assert.ok((await inspect()) >= 5);
    await press("a", "z");
    await inspect();
    await press("End");
    assert.ok(await page.isVisible("#slide table"));
  });
}

test("a lesson's fullest steps fit a projector without scrolling", async () => {
  await page.setViewportSize({ width: 1280, height: 720 });
  for (const [name, step] of Object.entries({ "06_references": 3, "07_reference_traps": 2 })) {
    await visit(lessonPage(name), step);
    await page.addStyleTag({ content: ':root { --sans: "DejaVu Sans" }' }); // The widest.
    const hidden = await page.$$eval("#heap, #story, html", (panes) =>
      panes.map((pane) => pane.scrollHeight - pane.clientHeight > 1),
    );
    assert.deepEqual(hidden, [false, false, false], name);
  }
});

test("a collection plays phase by phase, with its colours and trial counts", async () => {
  await visit(lessonPage("09_cycles"));
  await stepUntil('#phase-roots[aria-current="step"]');
  assert.notDeepEqual(await texts("#roots .mention"), []);
  for (const shown of ["purple", "grey", "white"]) {
    assert.ok(await page.locator(`.card[data-colour="${shown}"]`).count(), shown);
    assert.equal((await page.locator(".minus-one").count()) > 0, shown !== "purple");
    await press("n");
  }
  assert.ok(await page.locator(".card.freed").count());
});

test("a report of the debug library is shown under the heap, where it has room", async () => {
  await visit(lessonPage("12_find_the_bug"));
  await stepUntil("#stage #output");
  assert.match(await page.innerText("#output"), /minizval: /);
  assert.ok(await page.$eval("#heap", (heap) => heap.scrollHeight <= heap.clientHeight + 1));
  await press("Home");
  assert.ok(await page.isVisible("#side #output"));
});

test("a trace of version 1 still opens", async () => {
  const trace = JSON.parse(readFileSync(join(ROOT, "tests/trace/version-1.json"), "utf8"));
  await visit(pageFor(trace));
  assert.equal(await inspect(), trace.steps.length);
});

test("a script's calls, closures and cycles are drawn, and its literals stay put", async () => {
  const code = `<?php
    class Node { public $next; function __destruct() { echo "gone\\n"; } }
    function chain($length) {
        $node = new Node;
        $node->next = $length ? chain($length - 1) : [1, 2];
        return $node;
    }
    $head = chain(2);
    $head->next->next->next = function () use (&$head) {};
    unset($head);
    gc_collect_cycles();`;
  await visit(scriptPage(code));
  assert.ok((await inspect()) > 15);
  await stepUntil('[data-key="frame-3"]');
  assert.deepEqual(await texts('[data-key="aside"] .title'), ["kept by PHP"]);
});

test("markup, quotes, NUL and bytes that are not UTF-8 are shown as text", async () => {
  const markup = "</script><img src=x>";
  const code = String.raw`<?php // ${markup} <!-- {{trace}} ${"\xff"}
    $all = ['${markup}' => "\"'&amp;", "a\0b" => "\xff\xfe", "\u{65E5}" => "\u{202E}"];
    echo '${markup}';`;
  await visit(scriptPage(Buffer.from(code, "latin1"), " <b>&lt;.php"));
  await inspect();
  await stepUntil("#output mark");
  assert.deepEqual(await texts("#output"), [markup]);
  assert.deepEqual(await texts('[data-kind="array"].card .name, .card .text'), [
    `"${markup}"`,
    String.raw`"a\x00b"`,
    '"日"',
    String.raw`"\"'&amp;"`,
    String.raw`"\xFF\xFE"`,
    String.raw`"\u{202E}"`,
  ]);
  assert.equal((await texts("#php .line"))[0], `<?php // ${markup} <!-- {{trace}} \\xFF`);
  assert.match(await page.title(), / <b>&lt;\.php$/);
  assert.equal(await page.locator("img, h1 b").count(), 0);
});
