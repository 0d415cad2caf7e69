// The rules of 3×3, which all the peers share so that each does the same work for a move.

/** @typedef {{ game: number, board: string, turn: string, status: string }} Game */

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line].map(Number));

/** @param {number} game @returns {Game} */
export const newGame = (game) => ({ game, board: ".........", turn: game % 2 ? "O" : "X", status: "playing" });

/**
 * Returns the game after a move, or null if the move is illegal.
 * @param {Game} state
 * @param {string | undefined} mark
 * @param {number} cell
 * @returns {Game | null}
 */
export function afterMove({ game, board, turn, status }, mark, cell) {
  if (status !== "playing" || mark !== turn || board[cell] !== ".") return null;
  const next = board.slice(0, cell) + mark + board.slice(cell + 1);
  const over = !next.includes(".") || LINES.some((line) => line.every((index) => next[index] === mark));
  return { game, board: next, turn: mark === "O" ? "X" : "O", status: over ? "finished" : "playing" };
}
