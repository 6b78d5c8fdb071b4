// Makes pages with the real command, and opens them in Chromium with no network.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const gridproof = process.env.GRIDPROOF ?? join(root, "target/debug/gridproof");
const screenshots = join(root, "target/screenshots");
const scratch = mkdtempSync(join(tmpdir(), "gridproof-page-"));
mkdirSync(screenshots, { recursive: true });

const folders = process.env.PATH.split(delimiter);
const executablePath =
  process.env.CHROMIUM ?? folders.map((f) => join(f, "chromium")).find(existsSync);
assert.ok(executablePath, "put chromium on PATH, or set CHROMIUM");
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

export const PHONE = {
  viewport: { width: 360, height: 740 },
  deviceScaleFactor: 2,
  isMobile: true,
  hasTouch: true,
};

export function sample(puzzle, number) {
  return readFileSync(join(root, `oracle-tests/data/samples/${puzzle}/${number}.in`), "utf8");
}

/** The test fails if the page logs an error, opens a dialog or asks for any other file. */
export async function open(t, puzzle, board, { name = "board.txt", ...options } = {}) {
  const cwd = mkdtempSync(join(scratch, "case-"));
  writeFileSync(join(cwd, name), board);
  execFileSync(gridproof, ["explain", puzzle, name, "--html", "page.html"], { cwd, stdio: "pipe" });
  const url = pathToFileURL(join(cwd, "page.html")).href;

  const page = await browser.newPage({
    viewport: { width: 1200, height: 760 },
    offline: true,
    ...options,
  });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => request.url() !== url && faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

export const screenshot = (page, name) =>
  page.screenshot({ path: join(screenshots, `${name}.png`) });

/** The box around the pixels of a canvas that have one of the page's colours, or null. */
export function boxOf(page, colour, canvas = "board") {
  return page.evaluate(
    ([name, id]) => {
      const hex = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
      const wanted = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)).concat(255);
      const canvas = document.getElementById(id);
      const { data, width } = canvas
        .getContext("2d")
        .getImageData(0, 0, canvas.width, canvas.height);
      let box = null;
      for (let pixel = 0; pixel < data.length / 4; pixel++) {
        if (!wanted.every((value, channel) => data[4 * pixel + channel] === value)) continue;
        const [x, y] = [pixel % width, Math.floor(pixel / width)];
        box ??= { left: x, right: x, top: y, bottom: y };
        box = { ...box, left: Math.min(box.left, x), right: Math.max(box.right, x), bottom: y };
      }
      return box;
    },
    [colour, canvas],
  );
}
