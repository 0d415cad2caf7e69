import { placeOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/** Chess players know these, and they do not rely on colour. */
const SIGNS = { best: "", good: "", slip: "?!", mistake: "?", blunder: "??" };

/** A move that overlooked something is not praised, even if it kept the outcome. @param {Wire.MoveAnalysis} move */
export const gradeOf = ({ verdict, note }) => (note && (verdict === "best" || verdict === "good") ? "slip" : verdict);

/** @param {Wire.MoveAnalysis} move */
function verdictOf(move) {
  const grade = gradeOf(move);
  return [move.note && t(`note.${move.note}`), grade !== "slip" && t(`verdict.${grade}`)].filter(Boolean).join(" ");
}

/** @param {Wire.MoveAnalysis} move @param {Wire.Game} game */
export function judgement(move, game) {
  const { cell, verdict, best, before, after } = move;
  const change = verdict === "blunder" && before && after;
  return [
    change ? t("analysis.turned", { before: t(`prospect.${before}`), after: t(`prospect.${after}`) }) : verdictOf(move),
    best !== cell && t("analysis.better", { place: placeOf(best, game) }),
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Wire.Game} game
 * @param {Wire.Analysis | null} analysis
 * @param {{ ply: number, moverOf: (ply: number) => Wire.Mark, goTo: (ply: number) => void }} replay
 */
export function moveList(game, analysis, { ply, moverOf, goTo }) {
  const items = game.moves.map((cell, index) => {
    const judged = analysis?.moves[index];
    const verdict = judged && gradeOf(judged);
    const text = `${index + 1}${verdict ? SIGNS[verdict] : ""}`;
    const label = [text, moverOf(index), placeOf(cell, game), judged && verdictOf(judged)];
    const props = {
      type: "button",
      class: moverOf(index),
      "data-verdict": verdict,
      "aria-current": index + 1 === ply && "step",
      "aria-label": label.filter(Boolean).join(t("app.comma")),
      onclick: () => goTo(index + 1),
    };
    return h("li", null, h("button", props, text));
  });
  return h("ol.moves", null, items);
}
