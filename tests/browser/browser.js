/* Starting Chromium, and opening a page of the viewer in it. */
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const LAPTOP = { width: 1440, height: 810 };

/** Starts the browser that $CHROMIUM names, or the `chromium` on the PATH. */
export function launchChromium() {
  const find = ["-c", 'command -v "${CHROMIUM:-chromium}"'];
  const executablePath = execFileSync("sh", find, { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * @param {string} file
 * @param {string | number} position  A step, counted from 1, or "start" or "summary".
 */
export const addressOf = (file, position) =>
  `${pathToFileURL(file)}#${/^\d+$/.test(String(position)) ? "step=" : ""}${position}`;
