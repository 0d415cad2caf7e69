// The call for everyone who is looking at an event: to its play-off, its results, or the game against its champion.

import { t } from "../lib/i18n.js";
import { pageSubject } from "../lib/links.js";
import { tabStorage } from "../lib/storage.js";

/**
 * An event calls a tab to each place once. Whoever opens old results may stay, unless the evening is still on.
 * @param {Wire.NextScreen} frame
 * @param {string} tournament the event's, which this page belongs to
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

/** @param {Wire.NextScreen} frame @returns {import("./calls.js").Call[]} */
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
