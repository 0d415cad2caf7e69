// One player's way through a puzzle. The server judges each move, and sends the boards.

import { api } from "../lib/api.js";
import { refreshProgress } from "../lib/progress.js";
import { play } from "../lib/sound.js";
import { browserStorage } from "../lib/storage.js";
import { saveMadeUpName } from "../me/self.js";
import { redraw, toastError } from "../ui/shell.js";
import { dateIn } from "./days.js";

/** How long the solver's own move is seen before the reply, or before a wrong one is taken back. */
const AFTER_MOVE_MS = 600;
/** The browser keeps the positions of this many puzzles. */
const POSITIONS_KEPT = 10;

/**
 * Returns each puzzle's id, the solver's right moves and any hint for the next, the latest first.
 * @returns {[string, number[], number?][]}
 */
const keptPositions = () => JSON.parse(browserStorage.get("puzzle") || "[]");

export class Solver {
  /** The right moves so far. @type {number[]} */
  moves = [];
  /**
   * The verdict on the last move, until the next is made.
   * @type {Wire.PuzzleOutcome | undefined}
   */
  verdict;
  /** The move that is being judged. @type {number | undefined} */
  pending;
  /** @type {number | undefined} */
  aimed;
  /** @type {number | undefined} */
  hint;
  /** Set from a move until the board is ready for the next. */
  isBusy = false;
  /** The date on which the page was opened, so that midnight takes no day from a streak. */
  today = dateIn(0);

  /** @param {Wire.Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.board = puzzle.start;
  }

  /**
   * Loads a day's puzzle, at the position in which this browser has left it.
   * @param {string} date
   */
  static async load(date) {
    const solver = new Solver(await api("GET", `puzzles/daily?date=${encodeURIComponent(date)}`));
    const [, moves = [], hint] = keptPositions().find(([id]) => id === solver.puzzle.puzzle) ?? [];
    // Moves that do not fit the puzzle, as after a change of the book, are dropped.
    const answer =
      moves.length > 0 &&
      (await solver.#judge(moves).catch((error) => (error?.code === "bad_request" ? null : Promise.reject(error))));
    if (answer && answer.verdict !== "wrong") {
      Object.assign(solver, { moves, verdict: answer.verdict, board: answer.after_reply ?? answer.after_move });
    }
    if (solver.moves.length === moves.length) solver.hint = hint;
    return solver;
  }

  get canMove() {
    return !this.isBusy && this.verdict !== "solved";
  }

  /** @param {number[]} moves @returns {Promise<Wire.PuzzleVerdict>} */
  #judge(moves) {
    return api("POST", `puzzles/${this.puzzle.puzzle}/attempts`, { moves, today: this.today });
  }

  /** @param {number[]} moves @param {number} [hint] for the next move */
  #keep(moves, hint) {
    const position = hint === undefined ? [this.puzzle.puzzle, moves] : [this.puzzle.puzzle, moves, hint];
    const others = keptPositions().filter(([id]) => id !== this.puzzle.puzzle);
    browserStorage.set("puzzle", JSON.stringify([position, ...others].slice(0, POSITIONS_KEPT)));
    Object.assign(this, { moves, hint });
  }

  /** @param {number} cell */
  async move(cell) {
    const before = this.board;
    Object.assign(this, { isBusy: true, pending: cell, aimed: undefined, verdict: undefined });
    play(before.turn ?? "O");
    redraw();
    try {
      await saveMadeUpName();
      const { verdict, after_move, after_reply } = await this.#judge([...this.moves, cell]);
      if (verdict !== "wrong") this.#keep([...this.moves, cell]);
      if (verdict !== "right") refreshProgress();
      Object.assign(this, { verdict, board: after_move, pending: undefined });
      if (verdict === "solved") play("line", "win");
      else await this.#goOn(after_reply ?? before);
    } catch (error) {
      toastError(error);
    }
    Object.assign(this, { isBusy: false, pending: undefined });
    redraw();
  }

  /** @param {Wire.Diagram} next the board after the reply, or before a wrong move */
  async #goOn(next) {
    if (this.verdict === "wrong") play("refused");
    redraw();
    await new Promise((resolve) => setTimeout(resolve, AFTER_MOVE_MS));
    if (this.verdict === "right") play(this.board.turn ?? "X");
    this.board = next;
  }

  async askForHint() {
    const { moves } = this;
    /** @type {Wire.Hint} */
    const { cell } = await api("POST", `../screens/puzzles/${this.puzzle.puzzle}/hints`, { moves });
    if (moves === this.moves && this.canMove) {
      this.#keep(moves, cell);
      Object.assign(this, { aimed: undefined, verdict: undefined });
    }
    refreshProgress();
    redraw();
  }

  startAgain() {
    this.#keep([]);
    Object.assign(this, { board: this.puzzle.start, verdict: undefined, aimed: undefined });
    redraw();
  }
}
