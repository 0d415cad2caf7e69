// Who was ahead after each move, and where that changed.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { sideName } from "../lib/sides.js";
import { button } from "../ui/controls.js";
import { moverOf, turningPointOf } from "./analysis.js";

/**
 * @param {Wire.Game} game
 * @param {Wire.Analysis} analysis
 * @param {{ ply: number, goTo: (ply: number) => void }} replay
 */
export function graph(game, analysis, { ply, goTo }) {
  const last = analysis.moves.length;
  if (last < 2) return null;
  const chancesOfO = [50, ...analysis.moves.map(({ chance }, index) => (moverOf(game, index) === "O" ? chance : 100 - chance))];
  const curve = chancesOfO.map((chance, after) => `${after} ${100 - chance}`).join("L");
  const turn = turningPointOf(game, analysis);
  /** @param {MouseEvent} event */
  const onclick = ({ currentTarget, clientX }) => {
    const { left, width } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    goTo(Math.round(((clientX - left) / width) * last));
  };
  /** @param {number} move */
  const showMove = (move) => {
    goTo(move);
    scrollTo(0, 0); // on a phone the board is out of sight
  };
  return [
    h(
      ".graph",
      { role: "img", "aria-label": t("graph.label"), onclick },
      h(
        "svg",
        { viewBox: `0 0 ${last} 100`, preserveAspectRatio: "none" },

        h("path.level", { d: `M0 50H${last}` }),
        h("path.curve", { d: `M${curve}` }),
        h("path.now", { d: `M${ply} 0V100` }),
      ),
      h("b.X", null, sideName("X", game)),
      h("b.O", null, sideName("O", game)),
      turn && h("i", { "--left": `${(100 * (turn.index + 1)) / last}%`, "--top": `${100 - (chancesOfO[turn.index + 1] ?? 0)}%` }),
    ),
    turn && button(t("graph.turned", { n: turn.index + 1 }), () => showMove(turn.index + 1)),
  ];
}
