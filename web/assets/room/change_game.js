// The dialog that chooses a room's next game. It is loaded on demand, with menu.js.

import { api } from "../lib/api.js";
import { fairOpening, hasCrowd, nameOfGame, otherMark } from "../lib/describe.js";
import { t } from "../lib/i18n.js";
import { hasStones } from "../lib/sides.js";
import { checkbox, chips } from "../ui/controls.js";
import { GameChoice, levelChips } from "../ui/options.js";
import { andRedraw } from "../ui/shell.js";
import { askAboutNextGame } from "./questions.js";

/** @import { Session } from "./session.js" */

/**
 * Opens the dialog that starts or proposes a new game with other options. Rejects with the code
 * "stale" if another game begins while its options load.
 * @param {Session} session
 * @param {Wire.State} state
 */
export async function askForChange(session, state) {
  const game = GameChoice.like(await api("GET", `games/${state.game_id}`));
  if (session.state?.game !== state.game) throw { code: "stale" };
  const playedOut = state.result && state.result.reason !== "aborted";
  const chosen = {
    level: state.seats.O?.bot ?? state.seats.X?.bot,
    first: playedOut ? otherMark(state.first) : state.first,
    wantsPosition: true,
  };
  const choose = andRedraw((/** @type {Partial<typeof chosen>} */ change) => Object.assign(chosen, change));
  const hasSetUpPosition = () => Boolean(state.start_ply) && !state.opening && nameOfGame(game.game) === nameOfGame(state);
  const keepsPosition = () => hasSetUpPosition() && chosen.wantsPosition;
  const mine = session.mark ?? "O";
  const needsConsent = () =>
    (session.state?.rated || (state.rotation && session.isUnderWay)) && session.state?.seats[otherMark(mine)];
  /** @param {Wire.Mark} mark */
  const opener = (mark) => (session.mark ? t(mark === mine ? "options.youOpen" : "options.theyOpen") : t("seat.side", { mark }));
  // On a shared device, a game with stones has no sides but black, which opens, and white.
  const hasChoiceOfOpener = () => !state.queued && !keepsPosition() && (session.mark || !hasStones(game.options));

  const body = () => [
    game.fields(!hasCrowd(state.seats)),
    chosen.level && levelChips(game.game, chosen.level, (level) => choose({ level })),
    hasSetUpPosition() && checkbox(t("options.samePosition"), chosen.wantsPosition, (wantsPosition) => choose({ wantsPosition })),
    hasChoiceOfOpener() &&
      chips("first", t("options.opener"), [mine, otherMark(mine)], {
        chosen: chosen.first,
        label: opener,
        onChoose: (first) => choose({ first }),
      }),
  ];
  const warning = () => (session.isUnderWay ? t("action.endsGame") : "");
  askAboutNextGame(
    { title: t("options.title"), confirm: t(needsConsent() ? "action.propose" : "action.start"), body, warning },
    () => {
      const opening = (state.rated ? fairOpening(game.variant) : state.opening) ?? "none";
      const start = keepsPosition() ? {} : { opening, first: chosen.first };
      const options = { ...game.options, clock: game.options.clock ?? null, level: chosen.level, ...start };
      return session.socket.send({ type: "offer", kind: "reset", game: state.game, options });
    },
  );
}
