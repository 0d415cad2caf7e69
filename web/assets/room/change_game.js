// The dialog that chooses a room's next game. It is loaded on demand, with menu.js.

import { api } from "../lib/api.js";
import { fairOpening, hasCrowd, otherMark } from "../lib/describe.js";
import { t } from "../lib/i18n.js";
import { chips } from "../ui/controls.js";
import { GameChoice, levelChips } from "../ui/options.js";
import { andRedraw } from "../ui/shell.js";
import { changeBetween } from "./change.js";
import { askAboutPosition } from "./questions.js";

/** @import { Session } from "./session.js" */

/**
 * Opens the dialog that starts or proposes a new game with other options. Rejects with the code
 * "stale" if the game moves on while its options load.
 * @param {Session} session
 * @param {Wire.State} state
 */
export async function askForChange(session, state) {
  const game = GameChoice.like(await api("GET", `games/${state.game_id}`));
  if (!session.state || changeBetween(state, session.state, session.marks).hasProgressed) throw { code: "stale" };
  const playedOut = state.result && state.result.reason !== "aborted";
  const chosen = { level: state.seats.O?.bot ?? state.seats.X?.bot, first: playedOut ? otherMark(state.first) : state.first };
  const choose = andRedraw((/** @type {Partial<typeof chosen>} */ change) => Object.assign(chosen, change));
  const mine = session.mark ?? "O";
  const needsConsent = () =>
    (session.state?.rated || (state.rotation && session.isUnderWay)) && session.state?.seats[otherMark(mine)];
  /** @param {Wire.Mark} mark */
  const opener = (mark) => (session.mark ? t(mark === mine ? "options.youOpen" : "options.theyOpen") : t("seat.side", { mark }));

  const body = () => [
    game.fields(!hasCrowd(state.seats)),
    chosen.level && levelChips(game.game, chosen.level, (level) => choose({ level })),
    !state.queued &&
      chips("first", t("options.opener"), [mine, otherMark(mine)], {
        chosen: chosen.first,
        label: opener,
        onChoose: (first) => choose({ first }),
      }),
  ];
  const warning = session.isUnderWay ? t("action.endsGame") : "";
  askAboutPosition(
    { title: t("options.title"), confirm: t(needsConsent() ? "action.propose" : "action.start"), body, warning },
    () => {
      // The next game never starts from this game's set-up position.
      const opening = (state.rated ? fairOpening(game.variant) : state.opening) ?? "none";
      const options = { ...game.options, clock: game.options.clock ?? null, opening, ...chosen };
      return session.socket.send({ type: "offer", kind: "reset", game: state.game, ply: state.ply, options });
    },
  );
}
