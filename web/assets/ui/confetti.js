import { h } from "../lib/dom.js";
import { COLOURS } from "./face.js";

const CONFETTI = 44;

/**
 * A burst of confetti. Each piece's path comes from its index, and not from chance, so that a
 * redraw does not move the piece.
 */
export function confetti() {
  /** @param {number} n @param {number} step */
  const spread = (n, step) => ((n * step) % 1) * 2 - 1;
  const pieces = Array.from({ length: CONFETTI }, (_, n) =>
    h("i", { "--across": spread(n, 0.618), "--up": spread(n, 0.3817 + n / 97), "--colour": COLOURS[n % COLOURS.length] }),
  );
  return h(".confetti", { "aria-hidden": true }, pieces);
}
