// Moves as text that says which game they are from, and which mark has opened: "misere X: b2 a1",
// or "custom 7x7/4 O: d4". A game with stones needs no mark, as black opens. The text is the same
// in every language.

import { cellName, sizeOf } from "./describe.js";
import { hasStones } from "./sides.js";
import { VARIANTS } from "./variants.js";

/** @param {Wire.Game} game @param {number} ply */
export function movesAsText(game, ply) {
  const size = sizeOf(game);
  const heading = [game.variant, size && `${size.width}x${size.height}/${size.k}`, !hasStones(game) && game.first]
    .filter(Boolean)
    .join(" ");
  return `${heading}: ${game.moves
    .slice(0, ply)
    .map((cell) => cellName(cell, game))
    .join(" ")}`;
}

/**
 * Reads what {@link movesAsText} wrote, in any letter case and width. It returns null for text with
 * no such heading.
 * @param {string} text
 */
export function readCopiedMoves(text) {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const [, name = "", width, height, k, first = "o", moves = ""] =
    /^\s*([a-z]+)[\s,]*(?:(\d+)\s*[x×]\s*(\d+)[\s/]+(\d+))?(?:[\s,]+([ox]))?\s*:\s*(.*)$/s.exec(plain) ?? [];
  const variant = /** @type {Wire.Variant[]} */ (Object.keys(VARIANTS)).find((known) => known === name);
  if (!variant) return null;
  const game = { variant, width: Number(width), height: Number(height), k: Number(k) };
  const { least, most } = VARIANTS[variant].sideLimits ?? {};
  const isWithin = (/** @type {number} */ n) => n >= Number(least) && n <= Number(most);
  if (least && ![game.width, game.height, game.k].every(isWithin)) return null;
  return { game, first: /** @type {Wire.Mark} */ (first.toUpperCase()), moves };
}
