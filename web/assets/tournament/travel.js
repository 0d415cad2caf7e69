// Takes an entrant to each match, and back.

import { tabStorage } from "../lib/storage.js";

/** @param {Wire.Tournament} tournament @param {string} player */
export const openMatchOf = ({ matches }, player) =>
  matches.find(({ status, room, players }) => status !== "finished" && room && players.includes(player));

/**
 * Goes once for each match, so that an organiser who also plays can come back to the tournament's page.
 * @param {Wire.Tournament} tournament
 * @param {string} player
 */
export function goToMatch(tournament, player) {
  const room = openMatchOf(tournament, player)?.room;
  if (!room || tabStorage.get("sentTo") === room) return false;
  tabStorage.set("sentTo", room);
  navigator.vibrate?.(200);
  location.replace(`r/${room}`);
  return true;
}
