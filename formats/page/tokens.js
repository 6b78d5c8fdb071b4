// Pieces, goals and marks. Each has a letter or a shape of its own, so none relies on colour.

/** @import { Token } from "./story.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

/** @type {(name: string) => string} */
export function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/**
 * Clears a canvas and fits it to its box. The pen that it returns works in CSS pixels.
 * @type {(canvas: HTMLCanvasElement) => Pen}
 */
export function freshPen(canvas) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  return pen;
}

/**
 * Traces a token's outline around the origin, for a cell 100 wide.
 * @type {(pen: Pen, token: Token) => void}
 */
function outline(pen, { shape }) {
  pen.beginPath();
  if (shape === "disc") pen.arc(0, 0, 34, 0, 2 * Math.PI);
  else if (shape === "ring" || shape === "hole") pen.arc(0, 0, 42, 0, 2 * Math.PI);
  else if (shape === "square") pen.roundRect(-31, -31, 62, 62, 12);
  else if (shape === "frame") pen.roundRect(-42, -42, 84, 84, 10);
  else {
    for (let point = 0; point < 16; point++) {
      const [angle, radius] = [(point * Math.PI) / 8, point % 2 ? 27 : 50];
      pen.lineTo(radius * Math.sin(angle), radius * Math.cos(angle));
    }
    pen.closePath();
  }
}

/**
 * Draws a token on a cell of that size. A see-through one lets a wall under it show.
 * @type {(pen: Pen, token: Token, x: number, y: number, size: number, seeThrough?: boolean) => void}
 */
export function drawToken(pen, token, x, y, size, seeThrough = false) {
  const isHollow = token.shape === "ring" || token.shape === "frame";
  const [own, floor] = [colour(token.colour), colour("floor")];
  pen.save();
  pen.translate(x, y);
  pen.scale(size / 100, size / 100);
  outline(pen, token);
  pen.lineWidth = isHollow ? 12 : 6;
  pen.strokeStyle = floor;
  pen.stroke();
  pen.fillStyle = token.shape === "hole" ? "#000" : isHollow ? floor : own;
  if (!seeThrough) pen.fill();
  if (isHollow || token.shape === "hole") {
    pen.lineWidth = 7;
    pen.strokeStyle = own;
    pen.stroke();
  }
  if (token.shape !== "hole" && token.shape !== "burst") {
    pen.font = "bold 42px system-ui, sans-serif";
    pen.fillStyle = isHollow && !seeThrough ? own : floor;
    pen.fillText(token.letter, 0, token.letter === "@" ? -1 : 3);
  }
  pen.restore();
}

/**
 * Draws a wall, or a cell within reach, from its top left corner.
 * @type {(pen: Pen, kind: "wall" | "reach", x: number, y: number, size: number) => void}
 */
export function drawTile(pen, kind, x, y, size) {
  pen.fillStyle = colour(kind);
  pen.beginPath();
  pen.roundRect(x + 0.5, y + 0.5, size - 1, size - 1, size / 12);
  pen.fill();
  if (kind === "reach") {
    pen.fillStyle = colour("green");
    pen.fillRect(x + 0.34 * size, y + 0.47 * size, 0.32 * size, 0.06 * size);
    pen.fillRect(x + 0.47 * size, y + 0.34 * size, 0.06 * size, 0.32 * size);
  }
}
