// Who played the game on the board. Once it is over, they need not be those in the seats.

import { api } from "../lib/api.js";
import { whenChanged } from "../lib/changes.js";
import { redraw } from "../ui/shell.js";
import { page } from "./page.js";

/** @param {Wire.Seat | null} seat */
const ifPlayed = (seat) => (seat?.newcomer ? null : seat);

/** @param {Wire.State} state */
export function lookUpPlayers({ result, seats, game_id }) {
  whenChanged(!result || (ifPlayed(seats.O) && ifPlayed(seats.X)) ? "" : `games/${game_id}`, readRecord);
}

/** @param {string} path */
async function readRecord(path) {
  page.record = await api("GET", path).catch(() => null); // whoever has left then goes by their mark
  redraw();
}

/** @param {Wire.State} state */
export function playersOf({ seats, game_id }) {
  const recorded = page.record?.game_id === game_id ? page.record.players : { O: null, X: null };
  return { O: ifPlayed(seats.O) ?? recorded.O, X: ifPlayed(seats.X) ?? recorded.X };
}
