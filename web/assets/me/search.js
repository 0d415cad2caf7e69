// A search for a quick match lasts only while its tab shows the room that waits for an opponent. If
// the tab shows any other page first, that page ends the search.

import { api } from "../lib/api.js";
import { pageSubject } from "../lib/links.js";
import { tabStorage } from "../lib/storage.js";

/**
 * Notes that this tab is on its way to the room where it will wait for a quick match.
 * @param {string} [room] is unknown until the server has answered
 */
export const noteSearch = (room = "unknown") => tabStorage.set("matchRoom", room);

/**
 * Whether a search for a quick match has just sent this tab to the room. Asking clears the note, so
 * the answer is true only once, and not after a reload.
 * @param {string} room
 */
export function wasJustSentTo(room) {
  const sent = tabStorage.get("matchRoom") === room;
  tabStorage.set("matchRoom", "");
  return sent;
}

/** Ends the tab's search for a quick match, if it has one whose room is not this page. */
export function endAbandonedSearch() {
  const room = tabStorage.get("matchRoom");
  if (!room || room === pageSubject()) return;
  tabStorage.set("matchRoom", "");
  // If this fails, the server still gives up a seat to which nobody comes.
  api("DELETE", "match").catch(() => {});
}
