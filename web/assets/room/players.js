// Who played the game on the board. Once it is over, they need not be those in the seats.

import { api } from "../lib/api.js";
import { redraw } from "../ui/shell.js";

/** @type {Wire.Game | null} */
let record = null;

/** @param {Wire.Seat | null} seat */
const ifPlayed = (seat) => (seat?.newcomer ? null : seat);

/** @param {Wire.State} state */
export async function lookUpPlayers({ result, seats, game_id }) {
  if (!result || (ifPlayed(seats.O) && ifPlayed(seats.X))) return;
  try {
    record = await api("GET", `games/${game_id}`);
    redraw();
  } catch {
    // Until the next state, whoever has left goes by their mark.
  }
}

/** @param {Wire.State} state */
export function playersOf({ seats, game_id }) {
  const recorded = record?.game_id === game_id ? record.players : { O: null, X: null };
  return { O: ifPlayed(seats.O) ?? recorded.O, X: ifPlayed(seats.X) ?? recorded.X };
}
