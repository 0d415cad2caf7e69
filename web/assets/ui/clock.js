import { h } from "../lib/dom.js";

/**
 * The time left as the server gave it, and when that arrived by performance.now(), or null if the
 * clock is stopped. The device's own date is never used.
 * @typedef {{ ms: number, runningSince: number | null }} Reading
 */

/** With less time than this, a clock is low, and shows tenths of a second. */
export const LOW_MS = 10_000;

/** The <ttt-clock> element, which counts down by itself, with no redraw of the page. */
class Clock extends HTMLElement {
  #timer = 0;

  /** @param {Reading} reading */
  set reading(reading) {
    clearTimeout(this.#timer);
    const { ms, runningSince } = reading;
    const left = Math.max(0, runningSince === null ? ms : ms - (performance.now() - runningSince));
    this.textContent = format(left);
    this.toggleAttribute("data-low", left < LOW_MS);
    if (runningSince === null || left === 0) return;
    this.#timer = setTimeout(() => Object.assign(this, { reading }), (left % (left < LOW_MS ? 100 : 1000)) + 1);
  }

  disconnectedCallback() {
    clearTimeout(this.#timer);
  }
}

/** @param {number} ms */
function format(ms) {
  const seconds = Math.floor(ms / 1000);
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return ms < LOW_MS ? `${text}.${Math.floor((ms % 1000) / 100)}` : text;
}

customElements.define("ttt-clock", Clock);

/** @param {Reading} reading */
export const clock = (reading) => h("ttt-clock", { role: "timer", ".reading": reading });
