// Loads the module for a room's mode: crowd.js or queue.js. A plain room loads neither.

import { hasCrowd } from "../lib/describe.js";
import { redraw, toastError } from "../ui/shell.js";
import { page } from "./page.js";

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

/**
 * Keeps the module for the room's mode (crowd.js, queue.js or none) in page.mode, and passes each
 * state on to that module.
 * @type {Hook<Promise<void>>}
 */
export async function followMode(session, state) {
  const name = hasCrowd(state.seats) ? "crowd" : state.rotation ? "queue" : "";
  if (name === page.modeName) return page.mode?.onState?.(session, state);
  page.modeName = name;
  page.mode = null;
  try {
    const loaded = name && (await (name === "crowd" ? import("./crowd.js") : import("./queue.js")));
    if (loaded && name === page.modeName) page.mode = loaded;
    if (session.state) page.mode?.onState?.(session, session.state);
    redraw();
  } catch (error) {
    page.modeName = ""; // the next state tries again
    toastError(error);
  }
}
