import { redraw } from "./shell.js";

/** About how long a finger takes to land once it has been aimed. */
const SETTLE_MS = 500;

/** Watches a part of the screen, so that it can ignore a tap that was meant for what it showed before. */
export class Settling {
  /** @type {string | null} */
  #shown = null;
  #timer = 0;

  /** Reports whether it has only just changed. @param {string} showing */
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
