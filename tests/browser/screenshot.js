#!/usr/bin/env node
/* Takes a screenshot of one step of a page. It needs `npm ci` in this folder, and Chromium. */
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { addressOf, LAPTOP, launchChromium } from "./browser.js";

const USAGE = `usage: screenshot.js [OPTION]... PAGE.html STEP OUT.png [PAGE.html STEP OUT.png]...
STEP counts from 1, or is "start" or "summary".
  --dark       the dark theme
  --size WxH   of the window (${LAPTOP.width}x${LAPTOP.height})
  --scale N    pixels of the image for each pixel of the window (2)
  --heap       only the boxes and arrows`;

/** Leaves nothing that could reach into a picture of the heap. */
const BARE = "#story { display: none } .bar { visibility: hidden }";

function readArguments() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      dark: { type: "boolean" },
      heap: { type: "boolean" },
      size: { type: "string", default: `${LAPTOP.width}x${LAPTOP.height}` },
      scale: { type: "string", default: "2" },
    },
  });
  const [width, height] = values.size.split("x").map(Number);
  const scale = Number(values.scale);
  if (positionals.length === 0 || positionals.length % 3 || !(width * height * scale > 0)) {
    throw new Error(USAGE);
  }
  return { ...values, viewport: { width, height }, scale, positionals };
}

/**
 * @param {import("playwright-core").Page} page
 * @param {string} file
 * @param {string} step
 */
async function openStep(page, file, step) {
  if (!existsSync(file)) {
    throw new Error(`${file} does not exist`);
  }
  const address = addressOf(file, step);
  await page.goto("about:blank");
  await page.goto(address);
  const shown = await page.evaluate(() =>
    document.querySelector("#position")?.getAttribute("href"),
  );
  if (shown !== new URL(address).hash) {
    throw new Error(`${file} has no step "${step}"`);
  }
}

async function takeScreenshots() {
  const { positionals, viewport, scale, dark, heap } = readArguments();
  const browser = await launchChromium();
  try {
    const colorScheme = dark ? "dark" : "light";
    const page = await browser.newPage({ viewport, colorScheme, deviceScaleFactor: scale });
    while (positionals.length > 0) {
      const [file, step, path] = positionals.splice(0, 3);
      await openStep(page, file, step);
      await (heap
        ? page.locator("#sheet").screenshot({ path, animations: "disabled", style: BARE })
        : page.screenshot({ path, animations: "disabled", fullPage: true }));
    }
  } finally {
    await browser.close();
  }
}

takeScreenshots().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
