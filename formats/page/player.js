// The clock: where in the story we are, and where we are going.

import { clamp } from "./story.js";

/** Frames a second, at normal speed. */
export const PACE = 1.1;
/** A single step is quicker than play. */
const STEP_PACE = 3;

export class Player {
  /** The position in the story, in frames. It is a whole number while nothing moves. */
  time = 0;
  /** The frame at which the clock stops. */
  target = 0;
  isPlaying = false;
  speed = 1;
  /** When the clock last moved, or `null` at rest. @type {number | null} */
  #lastTick = null;

  /**
   * @param {number} last The last frame.
   * @param {() => void} onChange
   */
  constructor(last, onChange) {
    this.last = last;
    this.onChange = onChange;
  }

  /** Goes to a frame at once. @param {number} frame */
  jump(frame) {
    this.isPlaying = false;
    this.time = this.target = clamp(frame, 0, this.last);
    this.onChange();
  }

  /** Moves on by one frame, showing the move. */
  step() {
    this.jump(Math.ceil(this.time));
    this.#runTo(Math.min(this.last, this.target + 1));
  }

  back() {
    this.jump(Math.ceil(this.time) - 1);
  }

  /** Plays, from the start if all has been played, or pauses on the move under way. */
  toggle() {
    if (this.isPlaying) return this.jump(Math.ceil(this.time));
    if (this.time === this.last) this.time = 0;
    this.isPlaying = true;
    this.#runTo(this.last);
  }

  /** @param {number} frame */
  #runTo(frame) {
    this.target = frame;
    // The caption turns to the new move at once, and a second key press counts from there.
    this.time = Math.min(frame, this.time + 1e-6);
    if (this.#lastTick === null) requestAnimationFrame(() => this.#tick());
    this.#lastTick = performance.now();
    this.onChange();
  }

  #tick() {
    if (this.time === this.target) {
      this.#lastTick = null;
      return;
    }
    const now = performance.now();
    const seconds = Math.min(0.25, (now - (this.#lastTick ?? now)) / 1000);
    const pace = this.isPlaying ? PACE * this.speed : STEP_PACE;
    this.time = Math.min(this.target, this.time + seconds * pace);
    this.isPlaying &&= this.time < this.target;
    this.#lastTick = now;
    requestAnimationFrame(() => this.#tick());
    this.onChange();
  }
}
