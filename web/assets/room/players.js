// Who played the game on the board. Once it is over, they need not be those in the seats.

import { api } from "../lib/api.js";
import { whenChanged } from "../lib/changes.js";
import { redraw } from "../ui/shell.js";

/** @type {Wire.Game | null} */
let record = null;
let path = "";

/** @param {Wire.Seat | null} seat */
const ifPlayed = (seat) => (seat?.newcomer ? null : seat);

/** @param {Wire.State} state */
export function lookUpPlayers({ result, seats, game_id }) {
  path = !result || (ifPlayed(seats.O) && ifPlayed(seats.X)) ? "" : `games/${game_id}`;
  whenChanged(path, readRecord);
}

async function readRecord() {
  record = await api("GET", path).catch(() => null); // whoever has left then goes by their mark
  redraw();
}

/** @param {Wire.State} state */
export function playersOf({ seats, game_id }) {
  const recorded = record?.game_id === game_id ? record.players : { O: null, X: null };
  return { O: ifPlayed(seats.O) ?? recorded.O, X: ifPlayed(seats.X) ?? recorded.X };
}
