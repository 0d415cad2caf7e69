// Where cells are narrower than a finger, a touch aims, and a second one or this bar plays.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { step } from "../ui/board.js";
import { button, iconButton } from "../ui/controls.js";
import { redraw } from "../ui/shell.js";

/** @import { Session } from "./session.js" */

/** @type {{ position: string, cell: number, besideOffer: boolean } | null} */
let aim = null;

/** @param {Wire.State} state */
const positionOf = ({ game, board }) => `${game} ${board}`;

/** @param {Session} session @param {Wire.State} state */
export function aimedCell(session, state) {
  if (!session.canMove || aim?.position !== positionOf(state)) aim = null;
  return aim?.cell;
}

/** @param {Wire.State} state @param {number | undefined} cell */
export function aimAt(state, cell) {
  aim = cell === undefined ? null : { position: positionOf(state), cell, besideOffer: state.offer !== null };
  redraw();
}

/** @param {Wire.State} state @param {number} aimed @param {(cell: number) => void} onPlay */
export function aimBar(state, aimed, onPlay) {
  /** @param {"left" | "right" | "up" | "down"} way @param {number} dx @param {number} dy */
  const nudge = (way, dx, dy) => iconButton(way, t(`board.${way}`), () => aimAt(state, step(state, aimed, dx, dy)));
  return h(
    ".aim",
    { "data-first": aim?.besideOffer }, // whoever aims has seen the offer, and would rather play
    iconButton("close", t("board.cancel"), () => aimAt(state, undefined), { kind: "quiet" }),
    [nudge("left", -1, 0), nudge("up", 0, -1), nudge("down", 0, 1), nudge("right", 1, 0)],
    button(t("board.confirm"), () => onPlay(aimed), { kind: "primary", off: !state.legal.includes(aimed) }),
  );
}
