// A room in which spectators take part has a module of its own, which a plain room never loads.

import { hasCrowd } from "../lib/describe.js";
import { redraw, toastError } from "../ui/shell.js";

/**
 * @template T
 * @typedef {(session: import("./session.js").Session, state: Wire.State) => T} Part
 */

/**
 * @typedef {object} Mode
 * @property {Part<import("../lib/dom.js").Description>} modeNotice goes first under the board
 * @property {Part<import("../lib/dom.js").Child>} [panel]
 * @property {Part<import("../lib/dom.js").Child[] | null>} [headline]
 * @property {Part<import("../lib/dom.js").Child[] | null>} [detail]
 * @property {Part<Partial<import("../ui/board.js").BoardView>>} [boardView]
 * @property {Part<void>} [onState]
 */

/** @type {Mode | null} */
export let mode = null;
let wanted = "";

/** @type {Part<Promise<void>>} */
export async function followMode(session, state) {
  const name = hasCrowd(state.seats) ? "crowd" : state.rotation ? "queue" : "";
  if (name === wanted) return mode?.onState?.(session, state);
  wanted = name;
  mode = null;
  try {
    const loaded = name && (await (name === "crowd" ? import("./crowd.js") : import("./queue.js")));
    if (loaded && name === wanted) mode = loaded;
    if (session.state) mode?.onState?.(session, session.state);
    redraw();
  } catch (error) {
    wanted = ""; // the next state tries again
    toastError(error);
  }
}
