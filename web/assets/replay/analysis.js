// What the analysis says of a move, in words and on the board.

import { otherMark, placeOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { sideName } from "../lib/sides.js";

/** The sign after a move of each grade. Chess players know them, and they need no colour. */
const SIGNS = { best: "", good: "", hopeless: "", setUp: "", slip: "?!", mistake: "?", blunder: "??" };

/** @param {Wire.Game} game @param {number} index of a move */
export const moverOf = ({ first }, index) => (index % 2 ? otherMark(first) : first);

/**
 * Grades a move by its verdict, but withholds praise: a good move that overlooked something is a
 * "slip", and one in a position that was lost anyway is "hopeless".
 * @param {Wire.MoveAnalysis} move
 */
export function gradeOf({ verdict, note, best_chance }) {
  if (verdict !== "best" && verdict !== "good") return verdict;
  if (note) return "slip";
  return best_chance === 0 ? "hopeless" : verdict;
}

/**
 * Like {@link gradeOf}, but a move that was set up before the game is "setUp", so that nobody is
 * blamed for it.
 * @param {Wire.Game} game
 * @param {Wire.MoveAnalysis} move
 * @param {number} index
 */
export const gradeAt = (game, move, index) => (index < (game.start_ply ?? 0) ? "setUp" : gradeOf(move));

/** @param {keyof typeof SIGNS} grade */
export const wentWrong = (grade) => SIGNS[grade] !== "";

/**
 * Whether to show the win that a move passed over. If the move also lost the game, the loss is
 * shown instead.
 * @param {Wire.MoveAnalysis} move
 */
const showsWin = ({ best_line, chance }) => Boolean(best_line) && chance > 0;

/**
 * Says in words why a move went wrong, if the analysis knows.
 * @param {Wire.MoveAnalysis} move
 * @param {Wire.Game} game
 */
export function causeOf({ cause, line }, { k }) {
  if (!cause) return line && t("cause.answer");
  return t(cause === "open_row" && k === 5 ? "cause.open_three" : `cause.${cause}`);
}

/**
 * What a board draws to show why a move went wrong: the cells that show the cause, and the
 * opponent's best answer.
 * @param {Wire.MoveAnalysis} move
 * @param {Wire.Mark} mover
 */
export const refutationOf = ({ marks, line = [] }, mover) => ({
  marked: marks,
  sequel: { first: otherMark(mover), cells: line },
});

/**
 * The comment on a move: its verdict and, if it went wrong, why, and what was better.
 * @param {Wire.Game} game
 * @param {Wire.MoveAnalysis} move
 * @param {number} index
 */
export function judgement(game, move, index) {
  const { best, before, after, note } = move;
  const grade = gradeAt(game, move, index);
  if (grade !== "slip" && !wentWrong(grade)) return t(`verdict.${grade}`);
  const turned = grade === "blunder" && before && after;
  const verdict = note ? t(`note.${note}`) : grade !== "slip" && t(`verdict.${grade}`);
  return [
    turned ? t("analysis.turned", { before: t(`prospect.${before}`), after: t(`prospect.${after}`) }) : verdict,
    !showsWin(move) && causeOf(move, game),
    t("analysis.better", { place: placeOf(best, game) }),
    showsWin(move) && t("cause.win"),
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * What a board draws over a move that went wrong: the better cell, and either the missed win or the
 * opponent's best answer.
 * @param {Wire.Game} game
 * @param {Wire.MoveAnalysis} move
 * @param {number} index
 */
export function drawingOf(game, move, index) {
  if (!wentWrong(gradeAt(game, move, index))) return {};
  const mover = moverOf(game, index);
  return {
    hint: move.best,
    ...(showsWin(move) ? { sequel: { first: mover, cells: move.best_line ?? [] } } : refutationOf(move, mover)),
  };
}

/**
 * The moves that went wrong, the costliest first.
 * @param {Wire.Game} game
 * @param {Wire.Analysis} analysis
 */
export const mistakesIn = (game, { moves }) =>
  moves
    .map((move, index) => ({ move, index, cost: move.best_chance - move.chance }))
    .filter(({ move, index }) => wentWrong(gradeAt(game, move, index)))
    .sort((a, b) => b.cost - a.cost || b.index - a.index);

/** How much of the expected score, out of 100, a move must lose to be the turning point. */
const MIN_TURNING_COST = 10;

/**
 * The costliest mistake that was not the winner's, if it cost enough.
 * @param {Wire.Game} game
 * @param {Wire.Analysis} analysis
 */
export const turningPointOf = (game, analysis) =>
  mistakesIn(game, analysis).find(({ index, cost }) => cost >= MIN_TURNING_COST && moverOf(game, index) !== game.result?.winner);

/**
 * @param {Wire.Game} game
 * @param {Wire.Analysis | null} analysis
 * @param {{ ply: number, goTo: (ply: number) => void }} replay
 */
export function moveList(game, analysis, { ply, goTo }) {
  const items = game.moves.map((cell, index) => {
    const judged = analysis?.moves[index];
    const grade = judged && gradeAt(game, judged, index);
    const text = `${index + 1}${grade ? SIGNS[grade] : ""}`;
    const label = [text, sideName(moverOf(game, index), game), placeOf(cell, game), judged && judgement(game, judged, index)];
    const props = {
      type: "button",
      class: moverOf(game, index),
      "data-verdict": grade,
      "aria-current": index + 1 === ply && "step",
      "aria-label": label.filter(Boolean).join(t("app.comma")),
      onclick: () => goTo(index + 1),
    };
    return h("li", null, h("button", props, text));
  });
  return h("ol.moves", null, items);
}
