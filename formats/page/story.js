// The solved board that `page.rs` embeds. The page knows no puzzle's rules.

/**
 * @typedef {"disc" | "square" | "ring" | "frame" | "hole" | "burst"} Shape
 * @typedef {{letter: string, name: string, colour: string, shape: Shape}} Token
 * @typedef {{token: Token, row: number, col: number, since: number}} Fixture
 *   It is drawn from frame `since` on.
 * @typedef {[row: number, col: number, fallen: number]} Spot
 * @typedef {{title: string, event: string, spots: Spot[], dropped: number, reach: string}} Frame
 * @typedef {[string, string, Spot[], number, string]} PackedFrame
 * @typedef {object} Story
 * @property {number} height
 * @property {number} width
 * @property {string} walls A set of cells: see `holds`.
 * @property {Token[]} pieces
 * @property {Fixture[]} fixtures
 * @property {Fixture | null} broken
 * @property {boolean} keepsTrail
 * @property {Frame[]} frames
 */

/** @type {(json: string) => Story} */
export function parseStory(json) {
  /** @type {Omit<Story, "frames"> & {frames: PackedFrame[]}} */
  const packed = JSON.parse(json);
  const frames = packed.frames.map(([title, event, spots, dropped, reach]) => {
    return { title, event, spots, dropped, reach };
  });
  return { ...packed, frames };
}

/**
 * Whether a set holds the cell with that index in reading order. A set is hexadecimal, four cells
 * to a digit, lowest bit first.
 * @type {(set: string, index: number) => boolean}
 */
export function holds(set, index) {
  return ((parseInt(set[index >> 2] ?? "0", 16) >> (index & 3)) & 1) === 1;
}

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/**
 * How things stand at a time, counted in frames: 2.5 is half way from frame 2 to frame 3.
 * @typedef {{index: number, frame: Frame, spots: Spot[], dropped: number}} Moment
 * @type {(story: Story, time: number) => Moment}
 */
export function momentAt(story, time) {
  const index = Math.ceil(time);
  const frame = story.frames[index];
  const before = story.frames[Math.max(0, index - 1)];
  /** The eased progress, from 0 to 1, of a phase that runs from `start` to `end` of the move. */
  const phase = (/** @type {number} */ start, /** @type {number} */ end) => {
    const share = clamp((time - index + 1 - start) / (end - start), 0, 1);
    return share * share * (3 - 2 * share);
  };
  /** @type {(from: number, to: number, share: number) => number} */
  const between = (from, to, share) => from + (to - from) * share;
  // Pieces move first, then walls drop or a piece falls, and then all rests for a moment.
  const moved = phase(0, frame.dropped === before.dropped ? 0.65 : 0.4);
  const spots = frame.spots.map(([row, col, fallen], piece) => {
    const [fromRow, fromCol] = before.spots[piece] ?? [row, col];
    const sunk = fallen * phase(0.6, 0.9);
    return /** @type {Spot} */ ([between(fromRow, row, moved), between(fromCol, col, moved), sunk]);
  });
  return {
    index,
    frame,
    spots,
    dropped: between(before.dropped, frame.dropped, phase(0.45, 0.85)),
  };
}
