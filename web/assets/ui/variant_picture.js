// A picture of each variant's idea, on a square of 60.

import { h } from "../lib/dom.js";

/** @param {string} kind a class @param {string} d */
const path = (kind, d) => h(`path.${kind}`, { d });

/** A line with a dark edge. @param {string} kind a class @param {string} d */
const outlined = (kind, d) => [path("edge", d), path(kind, d)];

/**
 * The centres of the cells of a square board that hold one of the symbols.
 * @param {string} board
 * @param {string} symbols
 */
function centres(board, symbols) {
  const side = Math.sqrt(board.length);
  const step = 54 / side;
  /** @param {number} line */
  const at = (line) => 3 + step * (line + 0.5);
  return [...board].flatMap((symbol, cell) => (symbols.includes(symbol) ? [[at(cell % side), at(Math.floor(cell / side))]] : []));
}

/** @param {number[][]} places @param {number} r */
const squares = (places, r) => places.map(([x = 0, y = 0]) => `M${x - r} ${y - r}h${2 * r}v${2 * r}h${-2 * r}z`).join("");

/** @param {number[][]} places @param {number} r */
const rings = (places, r) => places.map(([x = 0, y = 0]) => `M${x} ${y - r}a${r} ${r} 0 1 0 .01 0`).join("");

/** @param {number[][]} places @param {number} r */
const crosses = (places, r) =>
  places.map(([x = 0, y = 0]) => `M${x - r} ${y - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`).join("");

/**
 * Draws a small board.
 * @param {string} board a character for each cell, where a space leaves a gap
 */
function tiles(board) {
  const r = 27 / Math.sqrt(board.length);
  return [
    path("tiles", squares(centres(board, ".OXo"), r - 2.1)),
    path(`rings${r < 6 ? ".fine" : ""}`, rings(centres(board, "O"), r * 0.48)),
    path(`crosses${r < 6 ? ".fine" : ""}`, crosses(centres(board, "X"), r * 0.42)),
  ];
}

const SMALL_CELLS = centres(".........", ".").flatMap(([x = 0, y = 0]) =>
  [-5, 0, 5].flatMap((dy) => [-5, 0, 5].map((dx) => [x + dx, y + dy])),
);

const SAD_FACE = `${rings([[47, 47]], 11)}M43 43v1.5m8-1.5v1.5M42 52.5q5-5 10 0`;

const STONES = "......" + "..X.O." + ".X.O.." + "..OX.." + ".O.X.." + "O.....";

/** @type {Partial<Record<Wire.Variant, () => import("../lib/dom.js").Child>>} */
const PICTURES = {
  classic: () => [tiles("X.O.OXO.X"), outlined("line", "M12 48L48 12")],
  misere: () => [tiles("X..OOO.X."), outlined("line", "M10 30h40"), path("sad", SAD_FACE)],
  vanishing: () => [
    tiles("oX..OXXOO"),
    path("ghost", rings([[12, 12]], 4.5)),
    path("sparkle", "M21 0l1.5 4.5L27 6l-4.5 1.5L21 12l-1.5-4.5L15 6l4.5-1.5z"),
  ],
  ultimate: () => [
    path("glow", squares([[48, 12]], 7.6)),
    path("specks", squares(SMALL_CELLS, 1.5)),
    tiles("O       X"),
    outlined("line", "M35 25l11-11m-6-.5h6.5V20"),
  ],
  gomoku: () => [
    path("ruling", [0, 1, 2, 3, 4, 5].map((n) => `M${7.5 + 9 * n} 2v56M2 ${7.5 + 9 * n}h56`).join("")),
    path("light", rings(centres(STONES, "X"), 4.1)),
    path("dark", rings(centres(STONES, "O"), 4.3)),
  ],
};

const anySize = () => [tiles("O... " + ".OX. " + ".XO. " + "X..O " + "     "), path("stretch", "M44 44l11 11m0-8v8h-8")];

/** @param {Wire.Variant} variant */
export const variantPicture = (variant) =>
  h("svg.variant", { class: variant, viewBox: "0 0 60 60", "aria-hidden": true }, (PICTURES[variant] ?? anySize)());
