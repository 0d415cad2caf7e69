// A room in which spectators take part has a module of its own, which a plain room never loads.

import { hasCrowd } from "../lib/describe.js";
import { redraw, toastError } from "../ui/shell.js";
import { page } from "./page.js";

/**
 * @template T
 * @typedef {(session: import("./session.js").Session, state: Wire.State) => T} Hook
 */

/**
 * @typedef {object} Mode
 * @property {Hook<import("../lib/dom.js").Description>} modeNotice goes first under the board
 * @property {Hook<import("../lib/dom.js").Child>} [panel]
 * @property {Hook<import("../lib/dom.js").Child[] | null>} [headline]
 * @property {Hook<import("../lib/dom.js").Child[] | null>} [detail]
 * @property {Hook<Partial<import("../ui/board.js").BoardView>>} [boardView]
 * @property {Hook<void>} [onState]
 */

/** @type {Hook<Promise<void>>} */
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
