// All that a browser remembers about calls: the ids of the calls that its player has dismissed, or
// has seen in their rooms.

import { browserStorage } from "../lib/storage.js";

const MAX_KEPT = 200;

/** @typedef {Pick<Wire.ListedCall, "id" | "kind" | "room">} CallKey */

const entries = () => browserStorage.get("dismissed").split(" ").filter(Boolean);

/** @param {CallKey} call */
export const isDismissed = ({ kind, id }) => entries().includes(`${kind}/${id}`);

/**
 * Remembers a call (a summons to a room) as dismissed, in place of the room's earlier call of that
 * kind. An id begins with its room's code, and a room has one call of a kind at a time.
 * @param {CallKey} call
 */
export function dismiss(call) {
  if (isDismissed(call)) return;
  const others = entries().filter((entry) => !entry.startsWith(`${call.kind}/${call.room}`));
  browserStorage.set("dismissed", [...others.slice(1 - MAX_KEPT), `${call.kind}/${call.id}`].join(" "));
}

/**
 * Dismisses the calls (summonses to a match or a move) for the game in play that the player is
 * looking at. A page is sent no calls for the moves of its own room, so the ids are made here, as
 * in internal/views/call/seat.go.
 * @param {Wire.State} state
 * @param {Wire.Mark} mark the player's
 */
export function dismissGame({ room, game, ply, takebacks, turn, tournament }, mark) {
  if (turn && tournament) dismiss({ kind: "match", room, id: `${room}:${game}:begun` });
  if (turn === mark) dismiss({ kind: "move", room, id: [room, game, ply, ...(takebacks ? [takebacks] : [])].join(":") });
}
