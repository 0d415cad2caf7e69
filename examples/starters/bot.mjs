// A bot for `tttd bot` and `tttd duel`. It reads a state from each line of its input, and prints
// the cell to play.

import { createInterface } from "node:readline";

/**
 * @typedef {object} State
 * @property {string} variant
 * @property {string} board
 * @property {string} [small_boards]
 * @property {string | null} turn
 * @property {number[]} legal
 * @property {string | null} [winner]
 */

const NINE = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"];

/**
 * The part to improve. state.board has O, X or . for each cell, and state.turn is your mark.
 * @param {State} state
 */
function choose(state) {
  const canLookAhead = state.variant === "classic" || state.variant === "ultimate";
  const winning = state.legal.find((cell) => canLookAhead && play(state, cell).winner === state.turn);
  return winning ?? state.legal[Math.floor(Math.random() * state.legal.length)];
}

/**
 * The state after a legal move, in classic or ultimate. Once the game is over, legal is empty.
 * @param {State} state
 * @param {number} cell
 * @returns {State}
 */
function play({ variant, board: before, turn }, cell) {
  const board = before.slice(0, cell) + turn + before.slice(cell + 1);
  let small_boards;
  let cells = NINE;
  if (variant === "ultimate") {
    const small = NINE.map((n) => outcome(cellsOf(n).map((c) => board[c]).join("")));
    const sentTo = (Math.floor(cell / 9) % 3) * 3 + (cell % 3);
    const playable = small[sentTo] === "." ? [sentTo] : NINE.filter((n) => small[n] === ".");
    small_boards = small.join("");
    cells = playable.flatMap(cellsOf).sort((a, b) => a - b);
  }
  const end = outcome(small_boards ?? board);
  if (end !== ".") return { variant, board, small_boards, turn: null, legal: [], winner: end === "-" ? null : end };
  return { variant, board, small_boards, turn: turn === "O" ? "X" : "O", legal: cells.filter((c) => board[c] === "."), winner: null };
}

/**
 * The outcome of nine cells: O or X for three in a row, - if they are full, and otherwise a dot.
 * @param {string} nine
 */
function outcome(nine) {
  const winner = ["O", "X"].find((mark) => LINES.some((line) => [...line].every((spot) => nine[Number(spot)] === mark)));
  return winner ?? (nine.includes(".") ? "." : "-");
}

/** @param {number} smallBoard */
function cellsOf(smallBoard) {
  const corner = Math.floor(smallBoard / 3) * 27 + (smallBoard % 3) * 3;
  return NINE.map((spot) => corner + Math.floor(spot / 3) * 9 + (spot % 3));
}

for await (const line of createInterface(process.stdin)) console.log(String(choose(JSON.parse(line))));
