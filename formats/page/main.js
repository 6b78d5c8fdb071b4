// Joins the story, the clock and the picture to the page's controls.

import { drawBoard, viewOf } from "./board.js";
import { PACE, Player } from "./player.js";
import { clamp, momentAt, parseStory } from "./story.js";
import { colour, drawTile, drawToken, freshPen } from "./tokens.js";

/** @import { Pen } from "./tokens.js" */

/** A board with a longer side gets a close-up. */
const LARGE = 32;
/** The rows and the columns of a close-up. */
const CLOSE_UP = 11;
/** The most frames that are listed at a time. */
const LISTED = 100;
/** Play starts at the lowest speed that ends within this many seconds. */
const PLAY_SECONDS = 45;

/** @type {<T extends HTMLElement>(id: string, kind: new () => T) => T} */
function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no #${id}`);
}
const byId = (/** @type {string} */ id) => element(id, HTMLElement);

const story = parseStory(byId("story").textContent);
const board = element("board", HTMLCanvasElement);
const closeUp = element("close-up", HTMLCanvasElement);
const scrub = element("scrub", HTMLInputElement);
const speed = element("speed", HTMLSelectElement);
const player = new Player(story.frames.length - 1, render);
const whole = { top: 0, left: 0, rows: story.height, cols: story.width };
const isLarge = Math.max(story.height, story.width) > LARGE;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");

let captioned = -1;
let firstListed = -Infinity;

/** @param {number[]} [chosen] A cell for the close-up, which otherwise follows the piece. */
function render(chosen) {
  const moment = momentAt(story, prefersStill.matches ? Math.ceil(player.time) : player.time);
  const view = viewOf(board, story, whole);
  const pen = drawBoard(board, story, view, moment);
  if (isLarge) {
    const [row, col] = chosen ?? moment.spots[0] ?? story.frames[0].spots[0];
    const [rows, cols] = [Math.min(CLOSE_UP, story.height), Math.min(CLOSE_UP, story.width)];
    const top = clamp(row - (rows - 1) / 2, 0, story.height - rows);
    const left = clamp(col - (cols - 1) / 2, 0, story.width - cols);
    drawBoard(closeUp, story, viewOf(closeUp, story, { top, left, rows, cols }), moment);
    pen.strokeStyle = colour("blue");
    pen.lineWidth = 2;
    pen.strokeRect(view.x(left), view.y(top), cols * view.size, rows * view.size);
  }
  const label = player.isPlaying ? "Pause" : "Play";
  if (byId("play").textContent !== label) byId("play").textContent = label;
  if (moment.index !== captioned) caption(moment.index);
}

/** @param {number} index */
function caption(index) {
  captioned = index;
  const { title, event } = story.frames[index];
  byId("move").textContent = title;
  byId("event").textContent = event;
  scrub.valueAsNumber = index;
  scrub.ariaValueText = title;
  for (const id of ["first", "back"]) byId(id).ariaDisabled = `${index === 0}`;
  for (const id of ["next", "last"]) byId(id).ariaDisabled = `${index === player.last}`;

  const list = byId("frames");
  const wanted = clamp(index - LISTED / 2, 0, Math.max(0, story.frames.length - LISTED));
  if (Math.abs(wanted - firstListed) > LISTED / 4 || !list.children[index - firstListed]) {
    firstListed = wanted;
    const listed = story.frames.slice(wanted, wanted + LISTED);
    list.replaceChildren(...listed.map((_, offset) => listItem(wanted + offset)));
  }
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = list.querySelectorAll("button")[index - firstListed];
  current.ariaCurrent = "step";
  // Not `scrollIntoView`, which on a phone would scroll the board away.
  const lowest = current.offsetTop + 2 * current.offsetHeight - list.clientHeight;
  list.scrollTop = clamp(list.scrollTop, lowest, current.offsetTop - current.offsetHeight);
}

/** @type {(index: number) => HTMLElement} */
function listItem(index) {
  const [item, button, small] = ["li", "button", "small"].map((tag) => document.createElement(tag));
  small.textContent = story.frames[index].event;
  button.append(story.frames[index].title, small);
  button.addEventListener("click", () => player.jump(index));
  item.append(button);
  return item;
}

function drawLegend() {
  /** @type {(name: string, draw: (pen: Pen, size: number) => void) => void} */
  const add = (name, draw) => {
    const canvas = document.createElement("canvas");
    byId("legend").appendChild(document.createElement("li")).append(canvas, name);
    draw(freshPen(canvas), canvas.clientWidth);
  };
  byId("legend").replaceChildren();
  const fixtures = [...story.fixtures, ...(story.broken ? [story.broken] : [])];
  for (const token of [...story.pieces, ...fixtures.map(({ token }) => token)]) {
    add(token.name, (pen, size) => drawToken(pen, token, size / 2, size / 2, size));
  }
  add("wall", (pen, size) => drawTile(pen, "wall", 2, 2, size - 4));
  if (story.frames.some(({ reach }) => reach)) {
    add("within reach", (pen, size) => drawTile(pen, "reach", 2, 2, size - 4));
  }
}

/** @param {boolean} isDark */
function setTheme(isDark) {
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  drawLegend();
  render();
}

/** Moves the close-up to the cell under the pointer. @param {PointerEvent} event */
function look(event) {
  if (!isLarge || event.buttons !== 1) return;
  if (player.isPlaying) player.toggle();
  const view = viewOf(board, story, whole);
  const cell = [event.offsetY - view.y(0), event.offsetX - view.x(0)];
  render(cell.map((offset) => Math.floor(offset / view.size)));
}

/** Each button's id, its key and what it does. @type {[string, string, () => void][]} */
const ACTIONS = [
  ["first", "Home", () => player.jump(0)],
  ["back", "ArrowLeft", () => player.back()],
  ["play", " ", () => player.toggle()],
  ["next", "ArrowRight", () => player.step()],
  ["last", "End", () => player.jump(player.last)],
  ["wand", "w", () => story.broken && player.jump(story.broken.since)],
  ["theme", "t", () => setTheme(document.documentElement.dataset.theme !== "dark")],
];

/** @param {KeyboardEvent} event */
function onKey(event) {
  const action = ACTIONS.find(([, key]) => key.toLowerCase() === event.key.toLowerCase());
  // Space still presses whatever the keyboard has moved to.
  const isPress = event.key === " " && document.activeElement?.matches("button, summary");
  if (!action || isPress || event.target === speed) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action[2]();
}

const endsInTime = (/** @type {number} */ times) => player.last / (PACE * times) <= PLAY_SECONDS;
for (let times = 1; times <= 4 || !endsInTime(times / 4); times *= 4) {
  const option = new Option(`${times}×`, `${times}`);
  speed.add(option);
  if (times > 1 && !endsInTime(times / 4)) option.selected = true;
}
speed.add(new Option("½×", "0.5"), 0);
player.speed = Number(speed.value);
speed.addEventListener("change", () => (player.speed = Number(speed.value)));
scrub.max = `${player.last}`;
scrub.addEventListener("input", () => player.jump(scrub.valueAsNumber));
for (const [id, , action] of ACTIONS) byId(id).addEventListener("click", action);
document.addEventListener("keydown", onKey);
// After a click with the mouse, Space should play, and not press that button again.
document.addEventListener("click", ({ detail }) => {
  if (detail > 0 && document.activeElement instanceof HTMLButtonElement)
    document.activeElement.blur();
});
board.addEventListener("pointerdown", look);
board.addEventListener("pointermove", look);

byId("stage").classList.toggle("large", isLarge);
closeUp.hidden = byId("look").hidden = !isLarge;
byId("wand").hidden = !story.broken;
byId("input").hidden = !document.querySelector("#input pre")?.textContent;
prefersDark.addEventListener("change", () => setTheme(prefersDark.matches));
setTheme(prefersDark.matches);
new ResizeObserver(() => render()).observe(board);
