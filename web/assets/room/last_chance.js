// A dialog must not keep a player from their own board while their time runs out.

import { LAST_CHANCE_MS } from "../me/following.js";
import { closeDialog } from "../ui/shell.js";

let timer = 0;

/**
 * Closes any dialog once in a turn, so that one which the player then opens, such as to resign, stays.
 * @param {import("./session.js").Session} session
 * @param {Wire.State} state
 * @param {Wire.State | null} before
 */
export function uncoverBoardInTime({ msLeft }, { turn }, before) {
  clearTimeout(timer);
  const untilLastChance = msLeft - LAST_CHANCE_MS.toMove;
  if (untilLastChance <= 0 && turn !== before?.turn) closeDialog();
  else if (untilLastChance > 0 && Number.isFinite(msLeft)) timer = setTimeout(closeDialog, untilLastChance);
}
