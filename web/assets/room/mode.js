// Picks the module for a room's mode: crowd.js or queue.js. A plain room has neither.

import { hasCrowd } from "../lib/describe.js";
import * as crowd from "./crowd.js";
import * as queue from "./queue.js";

/**
 * @template T
 * @typedef {(session: import("./session.js").Session, state: Wire.State) => T} Hook
 */

/**
 * @typedef {object} Mode What a mode's module exports.
 * @property {Hook<import("../lib/dom.js").Description>} modeNotice an urgent notice under the board
 * @property {Hook<import("../lib/dom.js").Child>} [panel] a card above the chat
 * @property {Hook<import("../lib/dom.js").Child[] | null>} [headline] replaces the status's first
 *   line
 * @property {Hook<import("../lib/dom.js").Child[] | null>} [detail] replaces the status's second
 *   line for a spectator
 * @property {Hook<Partial<import("../ui/board.js").BoardView>>} [boardView] overrides fields of the
 *   board's view
 * @property {Hook<void>} [onState] is called with each state
 */

/** @param {Wire.State} state @returns {Mode | null} */
export function modeOf(state) {
  if (hasCrowd(state.seats)) return crowd;
  return state.rotation ? queue : null;
}
