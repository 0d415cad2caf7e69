// Draws ultimate's nine small boards, and shows which of them a move sends the opponent to. The
// server works that out, in the state's `sends`.

import { otherMark } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { markIcon } from "./icons.js";

/** @import { BoardView } from "./board.js" */

/** @param {number} cell of a 9×9 board */
export const smallBoardOf = (cell) => Math.floor(cell / 27) * 3 + Math.floor((cell % 9) / 3);

/**
 * Where a move sends the opponent: "0" to "8" for a small board, "*" for any, or "-" if the move
 * ends the game. It is undefined for a cell that is not legal.
 * @param {Pick<BoardView, "legal" | "sends">} view
 * @param {number | undefined} cell
 */
const targetBoardOf = ({ legal = [], sends }, cell) => sends?.[legal.indexOf(cell ?? -1)];

/**
 * Says in words which of ultimate's small boards a move sends the opponent to, or returns "" if it
 * sends them nowhere.
 * @param {Pick<BoardView, "legal" | "sends">} view
 * @param {number} cell
 */
export function describeTarget(view, cell) {
  const to = targetBoardOf(view, cell);
  if (to === "*") return t("board.sendsAnywhere");
  const place = t("board.smallBoards").split(",")[Number(to)];
  return place ? t("board.sends", { place }) : "";
}

/** Where the side to move must play, in words. @param {number[]} legal */
export function whereToPlay(legal) {
  const [first = 0, ...others] = new Set(legal.map(smallBoardOf));
  return others.length > 0
    ? t("board.sentAnywhere")
    : t("board.sentTo", { place: t("board.smallBoards").split(",")[first] ?? "" });
}

/**
 * Draws ultimate's small boards as two layers: their backgrounds under the cells, and over the
 * cells their winners' marks and an arrow to the small board that a move sends to.
 * @param {BoardView} view
 * @param {number | undefined} considered the cell that is aimed or pointed at
 */
export function smallBoards(view, considered) {
  const { game, legal = [], turn, showsSending } = view;
  const playable = new Set(legal.map(smallBoardOf));
  const states = [...(game.small_boards ?? "")].map((state, index) => (playable.has(index) ? "playable" : state));
  const to = targetBoardOf(view, considered);
  const marks = states.map((state, index) =>
    h(
      "div",
      { "data-state": state, "data-target": to === String(index), class: to === String(index) && turn && otherMark(turn) },
      "OX".includes(state) && markIcon(state),
    ),
  );
  const [sentTo] = showsSending && playable.size === 1 ? playable : [];
  const plates = states.map((state) => h("div", { "data-state": state }));
  return [
    h(".plates", null, plates),
    [h(".small-boards", null, marks), to && considered !== undefined ? arrow(considered, Number(to)) : arrow(game.last, sentTo)],
  ];
}

/**
 * An arrow from a cell to a small board, or null if there is nowhere else to point.
 * @param {number | null} cell
 * @param {number} [to] a small board, or NaN for none
 */
function arrow(cell, to = Number.NaN) {
  if (cell === null || Number.isNaN(to) || smallBoardOf(cell) === to) return null;
  const [x, y] = [(cell % 9) + 0.5, Math.floor(cell / 9) + 0.5];
  const [dx, dy] = [(to % 3) * 3 + 1.5 - x, Math.floor(to / 3) * 3 + 1.5 - y];
  // The arrow stops at the small board's edge, and so hides none of that board's marks.
  const tip = Math.max(1.15, Math.hypot(dx, dy) * (1 - 1.4 / Math.max(Math.abs(dx), Math.abs(dy))));
  const line = {
    d: `M0.55 0H${tip}m-0.35-0.3l0.35 0.3-0.35 0.3`,
    transform: `translate(${x} ${y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`,
  };
  return h("svg.arrow", { key: `${cell} ${to}`, viewBox: "0 0 9 9", "aria-hidden": true }, h("path", line), h("path", line));
}
