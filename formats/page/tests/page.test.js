import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, boxOf, open, sample, screenshot } from "./harness.js";

const STILL = { reducedMotion: "reduce" };
const move = (page) => page.textContent("#move");

/** The row and the column, from 1, on which a marble is drawn inside its square of walls. */
async function cellOf(page, colour, side) {
  const [walls, marble] = [await boxOf(page, "wall"), await boxOf(page, colour)];
  const along = (from, to) => {
    const share = ((marble[from] + marble[to]) / 2 - walls[from]) / (walls[to] - walls[from]);
    return Math.ceil(share * side);
  };
  return [along("top", "bottom"), along("left", "right")];
}

/** A 1000×1000 `breach` from corner to corner, with scattered walls and whole rows of them. */
function hugeBreach(barriers) {
  let seed = 1;
  const isWall = (row) => (seed = (seed * 48271) % 2147483647) % 100 < 25 || barriers.includes(row);
  const cell = (row, col) => Number(isWall(row) && row + col > 6 && row + col < 1992);
  const line = (_, row) => Array.from({ length: 1000 }, (_, col) => cell(row, col)).join(" ");
  return `1000 1000\n1 1\n1000 1000\n${Array.from({ length: 1000 }, line).join("\n")}\n`;
}

test("keys step through the moves, and the marbles are drawn where they are", async (t) => {
  const page = await open(t, "marbles", sample("marbles", 2), STILL);
  assert.match(await page.textContent("#verdict"), /^Answer 5 A shortest solution takes 5 tilts/);
  for (const [key, title, red, blue] of [
    ["ArrowLeft", "start", [2, 5], [2, 6]],
    ["ArrowRight", "1. left", [2, 2], [2, 3]],
    ["ArrowRight", "2. down", [4, 2], [2, 3]],
    ["ArrowRight", "3. right", [4, 6], [2, 6]],
    ["ArrowLeft", "2. down", [4, 2], [2, 3]],
    ["Home", "start", [2, 5], [2, 6]],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await move(page), title);
    assert.deepEqual([await cellOf(page, "red", 7), await cellOf(page, "blue", 7)], [red, blue]);
  }
  await page.keyboard.press("End");
  assert.match(await page.textContent("#event"), /red drops into the hole/);
});

test("the mouse steps, scrubs and picks from the list", async (t) => {
  const page = await open(t, "marbles", sample("marbles", 2));
  for (const [selector, title] of [
    ["#next", "1. left"],
    ["#next", "2. down"],
    ["#last", "5. left"],
    ["#back", "4. down"],
    ["#first", "start"],
    ["#frames li:nth-child(4) button", "3. right"],
  ]) {
    await page.click(selector);
    assert.equal(await move(page), title);
    assert.match(await page.textContent("[aria-current]"), new RegExp(`^${title}`));
  }
  const { x, y, width, height } = await page.locator("#scrub").boundingBox();
  await page.mouse.move(x + 0.6 * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 0.2 * width, y + height / 2);
  assert.equal(await move(page), "1. left");
});

test("play pauses, runs to the end, and starts again", async (t) => {
  const page = await open(t, "marbles", sample("marbles", 2));
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  const stateAfter = async (milliseconds) => {
    await page.clock.runFor(milliseconds);
    return [await move(page), await page.textContent("#play")];
  };
  await page.click("#next");
  await page.keyboard.press("Space");
  assert.deepEqual(await stateAfter(400), ["1. left", "Pause"]);
  await page.keyboard.press("Space");
  assert.deepEqual(await stateAfter(3000), ["1. left", "Play"]);
  await page.selectOption("#speed", "4");
  await page.click("#play");
  assert.deepEqual(await stateAfter(1200), ["5. left", "Play"]);
  await page.click("#play");
  assert.deepEqual(await stateAfter(100), ["1. left", "Pause"]);
});

test("the theme follows the system, and the button overrides it", async (t) => {
  const page = await open(t, "coins", sample("coins", 2), { colorScheme: "dark" });
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.equal(await paper(), "rgb(20, 23, 29)");
  await page.click("#theme");
  assert.equal(await paper(), "rgb(247, 246, 242)");
  assert.ok(await boxOf(page, "gold"), "the board is drawn again in the new colours");
});

test("a file's name stays text", async (t) => {
  const name = `<img src=x onerror=alert(1)><!--<script>"&amp;{data} 반례.txt`;
  const page = await open(t, "coins", sample("coins", 1), { name });
  assert.equal(await page.textContent("h1"), name);
  assert.ok((await page.title()).startsWith(name));
  assert.equal(await move(page), "start");
});

for (const [puzzle, solved, hopeless] of [
  ["carts", sample("carts", 2), sample("carts", 3)],
  ["marbles", sample("marbles", 6), sample("marbles", 4)],
  ["coins", "3 5\n#o#o#\n#.#.#\n#...#\n", sample("coins", 4)],
  ["falling", sample("falling", 4), sample("falling", 5)],
  ["breach", sample("breach", 1), "3 4\n1 1\n3 4\n0 0 1 1\n0 1 1 1\n1 1 1 0\n"],
]) {
  test(`${puzzle}: a solution fits a phone, and a board with none shows what can be reached`, async (t) => {
    const phone = await open(t, puzzle, solved, { ...PHONE, ...STILL });
    const start = await phone.locator("#board").screenshot();
    await phone.tap("#last");
    assert.notDeepEqual(await phone.locator("#board").screenshot(), start);
    assert.equal(await phone.evaluate(() => document.documentElement.scrollWidth), 360);
    const play = await phone.locator("#play").boundingBox();
    assert.ok(play.height >= 44 && play.y + play.height <= 740, "Play is large, and on the screen");
    await screenshot(phone, `${puzzle}-phone`);

    const light = await open(t, puzzle, solved, STILL);
    await light.locator("#scrub").fill("3");
    assert.match(await move(light), /^3\. /);
    await screenshot(light, `${puzzle}-light`);

    const dark = await open(t, puzzle, hopeless, { colorScheme: "dark", ...STILL });
    assert.match(await dark.textContent("#verdict"), /Impossible/);
    assert.equal(await boxOf(dark, "reach"), null);
    await dark.click("#next");
    assert.ok(await boxOf(dark, "reach"));
    await screenshot(dark, `${puzzle}-dark`);
  });
}

test("the largest breach has an overview, and a close-up that finds the wand", async (t) => {
  const page = await open(t, "breach", hugeBreach([400]), STILL);
  assert.match(await page.textContent("#verdict"), /breaks the wall at row 401/);
  assert.ok((await page.locator("#frames li").count()) <= 100);
  await page.click("#wand");
  assert.equal(await page.textContent("#event"), "the wand breaks a wall");
  assert.ok(await boxOf(page, "gold", "close-up"));
  await screenshot(page, "largest-light");
  await page.click("#board", { position: { x: 400, y: 100 } });
  assert.equal(await boxOf(page, "gold", "close-up"), null);
  await page.click("#wand");
  assert.ok(await boxOf(page, "gold", "close-up"));

  const shut = await open(t, "breach", hugeBreach([300, 600]), { ...PHONE, colorScheme: "dark" });
  await shut.tap("#last");
  assert.equal(await move(shut), "with the wand");
  await screenshot(shut, "largest-phone");
});
