// Aiming, for boards whose cells are narrower than a finger. A first touch picks a cell, and a
// second touch or the bar's button plays it.

import { aimBar } from "../ui/aim_bar.js";
import { redraw } from "../ui/shell.js";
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
 * The room's {@link aimBar}. A player who aims while an offer is open would rather play, so the bar
 * then goes above the offer.
 * @param {Wire.State} state
 * @param {number} aimed
 * @param {(cell: number) => void} onPlay
 */
export const roomsAimBar = (state, aimed, onPlay) =>
  aimBar(state, aimed, { onPlay, onCancel: () => aimAt(state, undefined), isFirst: page.aim?.besideOffer });
