// "Try again": the positions in which a player went wrong, one after another.

import { api } from "../lib/api.js";
import { placeOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { sideName } from "../lib/sides.js";
import { play } from "../lib/sound.js";
import { self } from "../me/self.js";
import { aimBar } from "../ui/aim_bar.js";
import { board } from "../ui/board.js";
import { button } from "../ui/controls.js";
import { andRedraw, redraw, toastError } from "../ui/shell.js";
import { statusLines } from "../ui/status.js";
import { causeOf, gradeOf, mistakesIn, moverOf, refutationOf, wentWrong } from "./analysis.js";

const MAX_PUZZLES = 5;

/**
 * @typedef {{ move: Wire.MoveAnalysis, index: number }} Puzzle
 *
 * @typedef {object} Attempt
 * @property {number} [aimed] is the cell that a first touch has picked
 * @property {number} [cell] is the player's answer
 * @property {Wire.MoveAnalysis} [judged] is the answer's analysis, unless it was the best move
 * @property {boolean} [isRight] is unset until the answer has been judged
 * @property {boolean} [isRevealed] is set if the player has asked to see the best move
 */

/**
 * The puzzles being tried, the index of the current one, and the attempt at it. It is null while
 * the replay is shown.
 * @type {{ puzzles: Puzzle[], at: number, attempt: Attempt } | null}
 */
let drill = null;

/**
 * The button that starts puzzles from the viewer's costliest mistakes. Somebody who only watched
 * the game gets the mistakes of both sides.
 * @param {Wire.Game} game
 * @param {Wire.Analysis} analysis
 */
export function tryAgainButton(game, analysis) {
  /** @param {Wire.Mark} mark */
  const isOwn = (mark) => game.players[mark]?.player === self()?.player;
  const puzzles = mistakesIn(game, analysis)
    .filter(({ index }) => isOwn(moverOf(game, index)) || !(isOwn("O") || isOwn("X")))
    .slice(0, MAX_PUZZLES)
    .sort((a, b) => a.index - b.index);
  const start = andRedraw(() => {
    drill = { puzzles, at: 0, attempt: {} };
    history.pushState(null, ""); // so that Back leads to the replay
    scrollTo(0, 0);
  });
  return puzzles.length > 0 && button(t("puzzle.start", { n: puzzles.length }), start, { icon: "bulb", kind: "primary" });
}

addEventListener("popstate", () => {
  drill = null;
  redraw();
});

export const isInPuzzle = () => drill !== null;

/** @param {Attempt} attempt */
function show(attempt) {
  if (drill) drill.attempt = attempt;
  redraw();
}

/**
 * Whether the game is lost even after the player's answer.
 * @param {Wire.MoveAnalysis} played
 * @param {Wire.MoveAnalysis} [answer] is missing for the best move
 */
const savesNothing = (played, answer) => (answer?.chance ?? played.best_chance) === 0;

/**
 * Judges the player's answer to a puzzle. The best move and the move that was played need no
 * request, as the analysis has their verdicts.
 * @param {Wire.Game} game
 * @param {Puzzle} puzzle
 * @param {number} cell
 */
async function tryMove(game, { move, index }, cell) {
  /** @type {Attempt} */
  const attempt = { cell };
  show(attempt);
  try {
    if (cell !== move.best)
      attempt.judged = cell === move.cell ? move : await api("GET", `games/${game.game_id}/attempt?ply=${index}&cell=${cell}`);
    attempt.isRight = !attempt.judged || !wentWrong(gradeOf(attempt.judged));
    const sound = savesNothing(move, attempt.judged) ? "notice" : "win";
    if (drill?.attempt === attempt) play(attempt.isRight ? sound : "refused");
  } catch (error) {
    attempt.cell = undefined;
    toastError(error);
  }
  redraw();
}

/** @param {Wire.Game} game @param {Puzzle} puzzle @param {Attempt} attempt */
function wordsFor(game, { move, index }, { cell, judged, isRight, isRevealed }) {
  if (isRevealed) return t("puzzle.answer", { place: placeOf(move.best, game) });
  if (cell === undefined)
    return t("puzzle.task", { mark: sideName(moverOf(game, index), game), place: placeOf(move.cell, game) });
  if (isRight === undefined) return t("puzzle.checking");
  if (isRight || !judged) return t(savesNothing(move, judged) ? "puzzle.holdsOut" : "puzzle.right");
  return [t("puzzle.wrong"), judged.note && t(`note.${judged.note}`), causeOf(judged, game)].filter(Boolean).join(" ");
}

/** @param {Wire.Game} game @param {Wire.Positions} boards */
export function puzzleView(game, boards) {
  const puzzle = drill?.puzzles[drill.at];
  const position = puzzle && boards.positions[puzzle.index];
  if (!drill || !position) return null;
  const { puzzles, at, attempt } = drill;
  const [turn, isOver, isLast] = [moverOf(game, puzzle.index), attempt.isRight || attempt.isRevealed, at + 1 === puzzles.length];
  /** @param {number} next */
  const goTo = (next) =>
    andRedraw(() => {
      if (drill && !puzzles[next]) history.back();
      drill = puzzles[next] ? { puzzles, at: next, attempt: {} } : null;
    });
  const view = {
    game: { ...game, ...position, status: /** @type {const} */ ("playing"), result: null },
    legal: boards.legal?.[puzzle.index] ?? [...position.board].flatMap((mark, cell) => (mark === "." ? [cell] : [])),
    turn,
    onPlay: isOver ? undefined : (/** @type {number} */ cell) => tryMove(game, puzzle, cell),
    onAim: (/** @type {number} */ aimed) => show({ aimed }),
    aimed: attempt.aimed,
    pending: attempt.cell,
    ...(attempt.isRevealed && { hint: puzzle.move.best, sequel: { first: turn, cells: puzzle.move.best_line ?? [] } }),
    ...(attempt.judged && !attempt.isRight && refutationOf(attempt.judged, turn)),
  };
  const aiming = { onPlay: (/** @type {number} */ cell) => tryMove(game, puzzle, cell), onCancel: () => show({}) };
  const words =
    attempt.aimed === undefined
      ? h("b", null, wordsFor(game, puzzle, attempt))
      : aimBar({ ...game, legal: view.legal }, attempt.aimed, aiming);
  return h(
    ".table.replay.puzzle",
    null,
    h(".above", null, statusLines(turn, [t("puzzle.title", { n: at + 1, all: puzzles.length })], [], attempt.isRight)),
    h(".stage", null, board(view)),
    h(
      ".below",
      null,
      h(".comment", { "aria-live": "polite", "data-verdict": attempt.isRight === false && "mistake" }, words),
      h(
        ".row.onward",
        null,
        isOver
          ? button(t(isLast ? "puzzle.done" : "puzzle.next"), goTo(at + 1), { kind: "primary", once: true })
          : button(t("puzzle.reveal"), () => show({ isRevealed: true }), { icon: "bulb", once: true }),
        !(isOver && isLast) && button(t("puzzle.done"), goTo(puzzles.length), { kind: "quiet" }),
      ),
    ),
  );
}
