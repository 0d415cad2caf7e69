// Takes an entrant to each match, and back.

import { tabStorage } from "../lib/storage.js";

/**
 * Goes once for each match, so that an organiser who also plays can come back to the tournament's page.
 * @param {Wire.PlaceScreen} place
 */
export function goToMatch({ mine }) {
  const room = mine?.room;
  if (!room || tabStorage.get("sentTo") === room) return false;
  tabStorage.set("sentTo", room);
  navigator.vibrate?.(200);
  location.replace(`r/${room}`);
  return true;
}
