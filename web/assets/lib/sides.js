// What the two sides are called. On the biggest boards they have stones, and black opens. Elsewhere
// they are O and X.

import { t } from "./i18n.js";

/**
 * As much of a game as says who has the black stones: its variant or size, and its opener or
 * position.
 * @typedef {object} Sided
 * @property {Wire.Variant} [variant]
 * @property {number} [width]
 * @property {number} [height]
 * @property {Wire.Mark | null} [first]
 * @property {Wire.Mark | null} [turn]
 * @property {string} [board]
 * @property {number} [ply]
 * @property {number | null} [last]
 */

/** @param {Sided} game */
export const hasStones = ({ variant, width = 0, height = 0 }) => variant === "gomoku" || Math.max(width, height) > 9;

/**
 * Returns the colour of a side's stones, or null if the game has none.
 * @param {string} mark
 * @param {Sided} game
 */
export function stoneOf(mark, game) {
  if (!hasStones(game)) return null;
  const { first, turn, board = "", ply = 0, last } = game;
  const movedLast = typeof last === "number" && board[last];
  const hasOpened = first || !movedLast ? mark === (first ?? turn ?? "O") : (mark === movedLast) === (ply % 2 === 1);
  return hasOpened ? "black" : "white";
}

/** "O" or "X", or else "Black" or "White". @param {string} mark @param {Sided} game */
export function sideName(mark, game) {
  const stone = stoneOf(mark, game);
  return stone ? t(`side.${stone}`) : mark;
}

/** @param {Wire.Mark} mark @param {Sided} game @param {"room" | "crowd"} [as] */
export function youPlay(mark, game, as = "room") {
  const stone = stoneOf(mark, game);
  return stone ? t(`${as}.youAre.${stone}`) : t(`${as}.youAre`, { mark });
}
