import { h } from "../lib/dom.js";
import { stoneOf } from "../lib/sides.js";

const PATHS = {
  sound: "M4 9.5v5h3.5L12 18V6L7.5 9.5zM15.5 9.5a3.5 3.5 0 0 1 0 5M18 7a7 7 0 0 1 0 10",
  muted: "M4 9.5v5h3.5L12 18V6L7.5 9.5zM16 9.5l5 5m0-5l-5 5",
  restart: "M19.5 13A7.5 7.5 0 1 1 17 6.5L19.5 9m0-5v5h-5",
  undo: "M9 5L4 10l5 5m-5-5h10.5a4.5 4.5 0 0 1 0 9H12",
  draw: "M5 9h14M5 15h14",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  eye: "M2.5 12C7 4.5 17 4.5 21.5 12 17 19.5 7 19.5 2.5 12zM12 10a2 2 0 1 0 .01 0",
  friend: "M9 4.5a3.5 3.5 0 1 0 .01 0M3 20a6 5 0 0 1 12 0M16 5a3.5 3.5 0 0 1 0 6m2 4.5c2 .7 3 2.3 3 4.5",
  bot: "M5 8h14v11H5zM12 8V4M9.5 12.5v1.5m5-1.5v1.5M2 12v3m20-3v3",
  device: "M7 3h10v18H7zM11 17.5h2",
  bolt: "M13 3L5 13.5h6L10 21l9-11h-6z",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3.5c0 3.5 1.5 5 3.5 5m10-5h3.5c0 3.5-1.5 5-3.5 5m-5 4v5m-4 0h8",
  screen: "M3 5h18v11H3zM12 16v4m-4 0h8",
  share: "M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  bulb: "M9.5 17c0-2.5-3.5-4-3.5-8a6 6 0 0 1 12 0c0 4-3.5 5.5-3.5 8zM10 21h4",
  grid: "M9 4v16M15 4v16M4 9h16M4 15h16",
  close: "M6 6l12 12M18 6L6 18",
  more: "M5 12h.5M11.75 12h.5M18.5 12h.5",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  down: "M5 9l7 7 7-7",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) => h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));

/**
 * The picture of a side in a game: its stone, or else its mark.
 * @param {string} mark
 * @param {import("../lib/sides.js").Sided} game
 */
export function sideIcon(mark, game) {
  const stone = stoneOf(mark, game);
  return stone ? h(`svg.mark.stone.${stone}`, { key: stone, viewBox: "0 0 100 100", "aria-hidden": true }) : markIcon(mark);
}

/**
 * The picture of an O or an X. On a board, the CSS animates its strokes as it appears.
 * @param {string} mark "O" or "X"
 */
export function markIcon(mark) {
  const strokes = mark === "O" ? ["M50 23a27 27 0 1 0 .01 0"] : ["M27 27L73 73", "M73 27L27 73"];
  return h(
    `svg.mark.${mark}`,
    { key: mark, viewBox: "0 0 100 100", "aria-hidden": true },
    strokes.map((d) => h("path", { d, pathLength: 1 })),
  );
}
