import { redraw } from "./shell.js";

/** About how long a finger takes to land once it has been aimed. */
const SETTLE_MS = 500;

/**
 * Tracks when a part of the screen has just changed, so that the part can ignore a tap that was
 * meant for what it showed before.
 */
export class Settling {
  /** @type {string | null} */
  #shown = null;
  #timer = 0;

  /**
   * Reports whether the part has changed in the last SETTLE_MS. Call it at each redraw.
   * @param {string} showing any text that differs when the part's layout does
   */
  isNew(showing) {
    if (this.#shown !== null && this.#shown !== showing) {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => {
        this.#timer = 0;
        redraw();
      }, SETTLE_MS);
    }
    this.#shown = showing;
    return this.#timer !== 0;
  }
}
