// Aiming, for boards whose cells are narrower than a finger. A first touch picks a cell, and a
// second touch or the bar's button plays it.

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

/**
 * Returns the cell that is aimed at, if any. It forgets an aim that can no longer be played.
 * @param {Session} session
 * @param {Wire.State} state
 */
export function aimedCell(session, state) {
  if (!session.canMove || page.aim?.position !== positionOf(state)) page.aim = null;
  return page.aim?.cell;
}

/**
 * Aims at a cell, or cancels the aim if the cell is undefined.
 * @param {Wire.State} state
 * @param {number | undefined} cell
 */
export function aimAt(state, cell) {
  page.aim = cell === undefined ? null : { position: positionOf(state), cell, besideOffer: state.offer !== null };
  redraw();
}

/**
 * The bar that names the aimed cell, with buttons to play it or cancel.
 * @param {Wire.State} state
 * @param {number} aimed
 * @param {(cell: number) => void} onPlay
 */
export const aimBar = (state, aimed, onPlay) =>
  h(
    ".aim",
    // A player who aims while an offer is open would rather play, so the bar goes above the offer.
    { "data-first": page.aim?.besideOffer },
    iconButton("close", t("board.cancel"), () => aimAt(state, undefined), { kind: "quiet" }),
    h("p.grow", null, h("b", null, placeOf(aimed, state)), " · ", describeTarget(state, aimed) || t("board.tapAgain")),
    button(t("board.confirm"), () => onPlay(aimed), { kind: "primary" }),
  );
