// What is going on, in words.

import { namesOf, outcomeOf, reasonOf } from "../lib/describe.js";
import { explain, phrase, t } from "../lib/i18n.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session @param {Wire.State} state @returns {Child[]} */
export function headline({ online, mark, marks }, state) {
  const names = namesOf(state.seats);
  if (!online) return [t("room.offline")];
  if (state.result) return mark && state.result.winner === mark ? [t("room.youWin")] : outcomeOf(state.result, names);
  if (!state.turn) return [t(marks.length ? "room.waitingForOpponent" : "room.waitingForPlayers")];
  return state.turn === mark ? [t("room.yourTurn")] : phrase("room.theirTurn", { name: names[state.turn] });
}

/** @param {Session} session @param {Wire.State} state @returns {Child[]} */
export function detail({ online, socket, mark, marks, lostSeat }, state) {
  const names = namesOf(state.seats);
  if (!online) return [socket.refusal ? explain(socket.refusal) : t("room.reconnecting")];
  if (state.result) return reasonOf(state.result, names, state);
  const resetBy = state.ply === 0 && marks.length < 2 && state.previous?.reset_by;
  if (resetBy) return resetBy === mark ? [t("room.youRestarted")] : phrase("room.restarted", { name: names[resetBy] });
  if (mark) return [t("room.youAre", { mark })];
  if (lostSeat && state.tournament) return [t("entry.moved")];
  return [t(marks.length ? "room.sharedDevice" : "room.youWatch")];
}

/**
 * The same words as plain text, with names still kept apart.
 * @param {Child[]} words
 */
export const plainText = (words) =>
  words.map((word) => (word && typeof word === "object" && "tag" in word ? `\u2068${word.children}\u2069` : word)).join("");
