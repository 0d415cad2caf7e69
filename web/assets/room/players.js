// Who played the game on the board. Once the game is over, other people may have the seats.

import { api } from "../lib/api.js";
import { whenChanged } from "../lib/changes.js";
import { redraw } from "../ui/shell.js";
import { page } from "./page.js";

/**
 * Returns the seat, or null if its holder sat down after the game ended.
 * @param {Wire.Seat | null} seat
 */
const ifPlayed = (seat) => (seat?.newcomer ? null : seat);

/**
 * Fetches a finished game's record and keeps it up to date, if one of its players has left the
 * seat, so that the page can still name them.
 * @param {Wire.State} state
 */
export function lookUpPlayers({ result, seats, game_id }) {
  whenChanged(!result || (ifPlayed(seats.O) && ifPlayed(seats.X)) ? "" : `games/${game_id}`, readRecord);
}

/** @param {string} path */
async function readRecord(path) {
  // Without the record, a player who has left is shown by their mark.
  page.record = await api("GET", path).catch(() => null);
  redraw();
}

/** @param {Wire.State} state */
export function playersOf({ seats, game_id }) {
  const recorded = page.record?.game_id === game_id ? page.record.players : { O: null, X: null };
  return { O: ifPlayed(seats.O) ?? recorded.O, X: ifPlayed(seats.X) ?? recorded.X };
}
