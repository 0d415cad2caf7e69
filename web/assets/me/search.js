// A search for a quick match belongs to the page that waits for it. Any other page that the tab shows first ends it.

import { api } from "../lib/api.js";
import { pageSubject } from "../lib/links.js";
import { tabStorage } from "../lib/storage.js";

/** Notes that this tab is on its way to a search's room. @param {string} [room] is unknown until the server has answered */
export const noteSearch = (room = "unknown") => tabStorage.set("matchRoom", room);

/** It is true once, for the page that the tab was sent to, and not after a reload. @param {string} room */
export function wasJustSentTo(room) {
  const sent = tabStorage.get("matchRoom") === room;
  tabStorage.set("matchRoom", "");
  return sent;
}

export function endAbandonedSearch() {
  const room = tabStorage.get("matchRoom");
  if (!room || room === pageSubject()) return;
  tabStorage.set("matchRoom", "");
  api("DELETE", "match").catch(() => {}); // the server gives up a seat to which nobody comes
}
