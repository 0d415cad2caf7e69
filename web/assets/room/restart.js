// The button that starts the next game. It is under the board after a game, and in the menu during
// a game.

import { hasBot, hasCrowd, movesMade } from "../lib/describe.js";
import { t } from "../lib/i18n.js";
import { button } from "../ui/controls.js";
import { closeDialog, toastError } from "../ui/shell.js";
import { page } from "./page.js";
import { askAboutGame } from "./questions.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session @param {Wire.State} state */
export const mayRestart = (session, { queued }) => session.may("reset") && !queued;

/** @param {Session} session @param {Wire.State} state */
export function restartButton(session, state) {
  const rematch = state.quick && state.rated && state.result;
  // The empty options keep this from accepting a different game that has just been offered.
  /** @type {Wire.Command} */
  const command = { type: "offer", kind: "reset", game: state.game, options: {} };
  const restart = () => {
    closeDialog();
    if (state !== page.lingering && session.isUnderWay && !state.rated && !state.rotation && !hasBot(state)) {
      return askAboutGame(
        { title: t(hasCrowd(state.seats) ? "crowd.restartSure" : "action.restartSure"), confirm: t("action.restart") },
        () => session.socket.send(command),
      );
    }
    // "stale" means that a first move or another restart came first, which leaves nothing to do.
    const ply = hasBot(state) || state.rated ? undefined : state.ply;
    return session.socket.send({ ...command, ply }).catch((error) => error.code === "stale" || toastError(error));
  };
  const nobodyToAsk = rematch && !(state.seats.O?.online && state.seats.X?.online);
  const nothingToClear = state.status === "waiting" && movesMade(state) === 0;
  return button(t(rematch ? "action.rematch" : state.result ? "action.again" : "action.restart"), restart, {
    icon: "restart",
    once: true,
    kind: state.result ? "primary" : "",
    off: !session.online || nothingToClear || nobodyToAsk || (page.turnedDown.has("reset") && !state.offer),
  });
}
