/* One browser for all tests, and the pages to open in it. Any console error fails the test. */
/** @import { Browser, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, beforeEach } from "node:test";
import { fileURLToPath } from "node:url";
import { addressOf, LAPTOP, launchChromium } from "./browser.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const folder = mkdtempSync(join(tmpdir(), "minizval pages "));
let fileCount = 0;

/** @param {string} suffix */
export const scratchFile = (suffix) => join(folder, `${++fileCount}${suffix}`);

const blankFile = scratchFile(".html");
execFileSync("cmake", [`-DPAGE=${blankFile}`, "-P", join(ROOT, "src/trace/html/embed.cmake")]);

/**
 * Writes a page around a trace that exists only as JSON.
 * @param {unknown} trace
 */
export function pageFor(trace) {
  const file = scratchFile(".html");
  const json = JSON.stringify(trace).replaceAll("<", "\\u003c");
  writeFileSync(file, readFileSync(blankFile, "utf8").split("{{trace}}").join(json));
  return file;
}

/** @type {Browser} */
let browser;
/** @type {Page} */
export let page;
/** @type {string[]} */
const complaints = [];

before(async () => {
  browser = await launchChromium();
  page = await browser.newPage({ reducedMotion: "reduce" });
  page.setDefaultTimeout(60_000);
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.stack ?? error.message));
  page.on("request", (request) => {
    if (!request.isNavigationRequest()) {
      complaints.push(`the page asked for ${request.url()}`);
    }
  });
});

beforeEach(async () => {
  await page.setViewportSize(LAPTOP);
  await page.emulateMedia({ colorScheme: "light" });
});

afterEach(() => assert.deepEqual(complaints.splice(0), []));

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/**
 * @param {string} file
 * @param {string | number} [position]
 */
export async function visit(file, position = "start") {
  if (page.url().startsWith(addressOf(file, "").slice(0, -1))) {
    await page.goto("about:blank");
  }
  await page.goto(addressOf(file, position));
}

/**
 * The text of each element that matches.
 * @param {string} selector
 */
export const texts = (selector) => page.locator(selector).allTextContents();

/** @param {string[]} keys */
export async function press(...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
  }
}
