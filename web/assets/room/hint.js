// Hints: a move that the server suggests in a practice game.

import { api } from "../lib/api.js";
import { placeOf } from "../lib/describe.js";
import { t } from "../lib/i18n.js";
import { noteHelp } from "../lib/ladder.js";
import { announce, redraw, toastError } from "../ui/shell.js";
import { page } from "./page.js";

/**
 * The suggested cell, if the last hint was for the position on the board.
 * @param {Wire.State} state
 */
export const hintedCell = ({ game_id, board, result }) =>
  page.hint?.gameID === game_id && page.hint.board === board && !result ? page.hint.cell : undefined;

/** @param {Wire.State} state */
export async function askForHint(state) {
  try {
    /** @type {Wire.Hint} */
    const { cell, game, ply } = await api("GET", `rooms/${state.room}/hint`);
    if (game !== state.game || ply !== state.ply) return;
    noteHelp(state.game_id);
    page.hint = { gameID: state.game_id, board: state.board, cell };
    announce(t("room.hint", { place: placeOf(cell, state) }));
    redraw();
  } catch (error) {
    toastError(error);
  }
}
