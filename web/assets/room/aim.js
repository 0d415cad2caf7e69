// Where cells are narrower than a finger, a touch aims, and a second one or this bar plays.

import { placeOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, iconButton } from "../ui/controls.js";
import { redraw } from "../ui/shell.js";
import { describeTarget } from "../ui/small_boards.js";
import { page } from "./page.js";

/** @import { Session } from "./session.js" */

/** @param {Wire.State} state */
const positionOf = ({ game, board }) => `${game} ${board}`;

/** @param {Session} session @param {Wire.State} state */
export function aimedCell(session, state) {
  if (!session.canMove || page.aim?.position !== positionOf(state)) page.aim = null;
  return page.aim?.cell;
}

/** @param {Wire.State} state @param {number | undefined} cell */
export function aimAt(state, cell) {
  page.aim = cell === undefined ? null : { position: positionOf(state), cell, besideOffer: state.offer !== null };
  redraw();
}

/** @param {Wire.State} state @param {number} aimed @param {(cell: number) => void} onPlay */
export const aimBar = (state, aimed, onPlay) =>
  h(
    ".aim",
    { "data-first": page.aim?.besideOffer }, // whoever aims has seen the offer, and would rather play
    iconButton("close", t("board.cancel"), () => aimAt(state, undefined), { kind: "quiet" }),
    h("p.grow", null, h("b", null, placeOf(aimed, state)), " · ", describeTarget(state, aimed) || t("board.tapAgain")),
    button(t("board.confirm"), () => onPlay(aimed), { kind: "primary" }),
  );
