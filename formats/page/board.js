// Draws a part of the board, or all of it, as it stands at one moment.

import { clamp, holds } from "./story.js";
import { colour, drawTile, drawToken, freshPen } from "./tokens.js";

/** @import { Moment, Story } from "./story.js" */
/** @import { Pen } from "./tokens.js" */
/** @typedef {{top: number, left: number, rows: number, cols: number}} Area */
/**
 * An area laid on a canvas: a cell's size, and where a row or a column starts.
 * @typedef {Area & {size: number, x: (col: number) => number, y: (row: number) => number}} View
 */

/** Smaller cells are drawn as the pixels of an image. */
const SMALLEST_TILE = 9;
/** No token is drawn smaller, however small its cell. */
const SMALLEST_TOKEN = 22;
const LARGEST_TILE = 96;
/** The room for the numbers of rows and columns. */
const RULER = 26;

/** @type {(canvas: HTMLCanvasElement, story: Story, area: Area) => View} */
export function viewOf(canvas, story, area) {
  // A piece that falls off the board needs a cell to fall into.
  const isOff = (/** @type {number[]} */ [row, col]) => {
    return row < 0 || col < 0 || row >= story.height || col >= story.width;
  };
  const spare = story.frames[story.frames.length - 1].spots.some(isOff) ? 1.7 : 0;
  const fit = (/** @type {number} */ room, /** @type {number} */ cells) => {
    return Math.min((room - 1.5 * RULER) / cells, room / (cells + spare));
  };
  const { clientWidth, clientHeight } = canvas;
  const size = clamp(
    Math.min(fit(clientWidth, area.cols), fit(clientHeight, area.rows)),
    0.01,
    LARGEST_TILE,
  );
  const shift = spare ? 0 : RULER / 4;
  return {
    ...area,
    size,
    x: (col) => shift + clientWidth / 2 + (col - area.left - area.cols / 2) * size,
    y: (row) => shift + clientHeight / 2 + (row - area.top - area.rows / 2) * size,
  };
}

/** @type {(canvas: HTMLCanvasElement, story: Story, view: View, moment: Moment) => Pen} */
export function drawBoard(canvas, story, view, moment) {
  const pen = freshPen(canvas);
  drawRulers(pen, view);
  /** @type {[number, number, number, number]} */
  const box = [view.x(view.left), view.y(view.top), view.cols * view.size, view.rows * view.size];
  pen.fillStyle = colour("floor");
  pen.fillRect(...box);
  pen.strokeStyle = colour("line");
  pen.strokeRect(...box);
  pen.save();
  pen.beginPath();
  pen.rect(...box);
  pen.clip();
  if (view.size < SMALLEST_TILE) {
    pen.imageSmoothingEnabled = view.size * devicePixelRatio < 2;
    pen.imageSmoothingQuality = "high";
    const image = imageOf(story, moment.frame.reach);
    pen.drawImage(image, view.left, view.top, view.cols, view.rows, ...box);
  } else drawTiles(pen, story, view, moment);
  drawTrails(pen, story, view, moment);
  // In a close-up, what lies outside stays hidden. A whole board's tokens may overhang it.
  if (view.rows === story.height && view.cols === story.width) pen.restore();
  drawTokens(pen, story, view, moment);
  return pen;
}

/** @type {(pen: Pen, view: View) => void} */
function drawRulers(pen, view) {
  const every =
    [1, 2, 5, 10, 20, 50, 100, 200].find((step) => {
      return (
        step * view.size >= (Math.max(view.left + view.cols, view.top + view.rows) > 99 ? 32 : 16)
      );
    }) ?? 500;
  pen.font = "10px system-ui, sans-serif";
  pen.fillStyle = colour("quiet");
  for (let col = Math.ceil(view.left); col + 0.5 < view.left + view.cols; col++) {
    if ((col + 1) % every === 0)
      pen.fillText(`${col + 1}`, view.x(col + 0.5), view.y(view.top) - 9);
  }
  for (let row = Math.ceil(view.top); row + 0.5 < view.top + view.rows; row++) {
    if ((row + 1) % every === 0)
      pen.fillText(`${row + 1}`, view.x(view.left) - 13, view.y(row + 0.5));
  }
}

/** @type {(pen: Pen, story: Story, view: View, moment: Moment) => void} */
function drawTiles(pen, story, view, { index, frame, dropped }) {
  const broken = story.broken && index >= story.broken.since ? story.broken : null;
  /** @type {[number, number][]} */
  const walls = [];
  pen.strokeStyle = colour("line");
  for (let row = Math.floor(view.top); row < view.top + view.rows; row++) {
    for (let col = Math.floor(view.left); col < view.left + view.cols; col++) {
      const cell = row * story.width + col;
      pen.strokeRect(view.x(col), view.y(row), view.size, view.size);
      if (holds(story.walls, cell) && !(broken?.row === row && broken.col === col)) {
        walls.push([row + dropped, col]);
      }
      if (holds(frame.reach, cell)) drawTile(pen, "reach", view.x(col), view.y(row), view.size);
    }
  }
  for (const [row, col] of walls) {
    // A wall that can be reached, by breaking it, lets the mark show through.
    pen.globalAlpha = !dropped && holds(frame.reach, row * story.width + col) ? 0.5 : 1;
    drawTile(pen, "wall", view.x(col), view.y(row), view.size);
  }
  pen.globalAlpha = 1;
}

/** The image that was made last, which nearly every frame shares. */
const lastImage = { theme: "", reach: "", canvas: document.createElement("canvas") };

/** @type {(story: Story, reach: string) => HTMLCanvasElement} */
function imageOf(story, reach) {
  const { canvas } = lastImage;
  if (lastImage.theme === colour("wall") && lastImage.reach === reach) return canvas;
  Object.assign(lastImage, { theme: colour("wall"), reach });
  canvas.width = story.width;
  canvas.height = story.height;
  const [wall, green] = ["wall", "green"].map((name) => {
    return [1, 3, 5].map((at) => parseInt(colour(name).slice(at, at + 2), 16)).concat(190);
  });
  const image = new ImageData(story.width, story.height);
  for (let cell = 0; cell < story.width * story.height; cell++) {
    if (holds(reach, cell)) image.data.set(green, 4 * cell);
    else if (holds(story.walls, cell)) image.data.set(wall, 4 * cell);
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** @type {(pen: Pen, story: Story, view: View, moment: Moment) => void} */
function drawTrails(pen, story, view, { index, spots }) {
  /** @type {(points: number[][], aside: number) => void} */
  const stroke = (points, aside) => {
    pen.beginPath();
    let lastX = Infinity;
    let lastY = Infinity;
    for (const [row, col] of points) {
      const [x, y] = [view.x(col + 0.5 + aside), view.y(row + 0.5 + aside)];
      // Most bends of a long walk are too small to see.
      if (Math.abs(x - lastX) + Math.abs(y - lastY) < 2) continue;
      pen.lineTo(x, y);
      lastX = x;
      lastY = y;
    }
    pen.stroke();
  };
  spots.forEach((spot, piece) => {
    const way = (/** @type {number} */ from, /** @type {number} */ to) => {
      return story.frames.slice(from, to).flatMap(({ spots }) => spots.slice(piece, piece + 1));
    };
    const aside = (piece - (spots.length - 1) / 2) * 0.16;
    pen.strokeStyle = colour(story.pieces[piece].colour);
    pen.lineWidth = Math.max(2.5, view.size / 11);
    pen.setLineDash(piece ? [view.size / 6, view.size / 10] : []);
    if (view.size < SMALLEST_TILE) {
      pen.globalAlpha = 0.45;
      stroke([spot, ...way(index, Infinity)], aside);
    }
    pen.globalAlpha = 0.85;
    stroke([...way(story.keepsTrail ? 0 : Math.max(0, index - 1), index), spot], aside);
  });
  pen.globalAlpha = 1;
  pen.setLineDash([]);
}

/** @type {(pen: Pen, story: Story, view: View, moment: Moment) => void} */
function drawTokens(pen, story, view, { index, frame, spots, dropped }) {
  const isTiled = view.size >= SMALLEST_TILE;
  const size = isTiled ? view.size : SMALLEST_TOKEN;
  const broken = story.broken && (index >= story.broken.since || !isTiled) ? [story.broken] : [];
  for (const { token, row, col } of [...story.fixtures, ...broken]) {
    const cell = (row - Math.round(dropped)) * story.width + col;
    const isWalled =
      isTiled &&
      cell >= 0 &&
      holds(story.walls, cell) &&
      !broken.some((wall) => {
        return wall.row === row && wall.col === col;
      });
    const [x, y] = [view.x(col + 0.5), view.y(row + 0.5)];
    // A token is drawn smaller on a cell within reach, so that the cell's mark shows around it.
    const scale = isTiled && holds(frame.reach, row * story.width + col) ? 0.7 : 1;
    drawToken(pen, token, x, y, size * scale, isWalled);
  }
  spots.forEach(([row, col, sunk], piece) => {
    pen.globalAlpha = 1 - 0.25 * sunk;
    drawToken(
      pen,
      story.pieces[piece],
      view.x(col + 0.5),
      view.y(row + 0.5),
      size * (1 - 0.35 * sunk),
    );
  });
  pen.globalAlpha = 1;
}
