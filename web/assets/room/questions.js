// Questions that are closed when what they ask about has passed.

import { ask } from "../ui/ask.js";
import { closerOfDialog } from "../ui/shell.js";

/** @typedef {(one: Wire.State, other: Wire.State) => boolean} Likeness */

/** @type {Likeness} */
const isSameGame = (one, other) => one.game === other.game && one.status === other.status;

/** @type {Likeness} */
export const isSamePosition = (one, other) => isSameGame(one, other) && one.ply === other.ply;

/** @type {{ holds: Likeness, close: () => unknown } | null} */
let latest = null;

/** @param {Likeness} holds @returns {typeof ask} */
const askWhile = (holds) => (question, act) => {
  ask(question, act);
  latest = { holds, close: closerOfDialog() };
};

export const askAboutGame = askWhile(isSameGame);

export const askAboutPosition = askWhile(isSamePosition);

/** @param {Wire.State} state @param {Wire.State} before */
export function closeStaleQuestion(state, before) {
  if (latest && !latest.holds(state, before)) latest.close();
}
