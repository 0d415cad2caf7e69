// The shared call goes to everyone who is looking at an evening or a tournament. It leads to the
// play-off, the results, or the game against the champion. A tab is called to each place once.

import { t } from "../lib/i18n.js";
import { pageSubject } from "../lib/links.js";
import { tabStorage } from "../lib/storage.js";

/**
 * Dismisses the shared call (a summons to everyone at an evening or tournament) if the tab is
 * already where it leads. A call in the tab's first frame is dismissed too, so that whoever opens
 * old results may stay, unless the evening is still on. For a call to a room, it also notes the
 * tournament for that room's page.
 * @param {Wire.NextScreen} frame
 * @param {string} tournament is the code of the evening or tournament that the page follows
 */
export function noteSharedCall({ call, to_results, event, is_on }, tournament) {
  const code = call?.room || call?.tournament || "";
  const passed = `passed.${event}`;
  const isThere = code === pageSubject().toUpperCase() || (code === tournament.toUpperCase() && !to_results);
  if (!call || isThere || !(is_on || tabStorage.get(passed))) tabStorage.set(passed, idOf(code, to_results));
  if (call?.room) tabStorage.set("event", `${code} ${tournament}`);
}

/** @param {string} code @param {boolean | undefined} toResults */
const idOf = (code, toResults) => `${code} ${toResults ? "results" : "next"}`;

/**
 * Returns the frame's summons to everyone at an evening or tournament, such as to its play-off, as
 * a list of one, or an empty list.
 * @param {Wire.NextScreen} frame
 * @returns {import("./calls.js").Call[]}
 */
export function sharedCalls({ call, to_results, event }) {
  if (!call) return [];
  const id = idOf(call.room || call.tournament || "", to_results);
  return [
    {
      id,
      kind: "match",
      room: call.room,
      path: call.room ? `r/${call.room}?back` : `t/${call.tournament}`,
      text: t(call.room ? "call.crowd" : to_results ? "call.results" : "call.playOff"),
      msLeft: Number.POSITIVE_INFINITY,
      isDismissed: tabStorage.get(`passed.${event}`) === id,
      dismiss: () => tabStorage.set(`passed.${event}`, id),
    },
  ];
}
