// The celebrations over the board: somebody arrives, a game starts, somebody wins. Taps pass
// through them.

import { namesIn, otherMark } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { phrase, t } from "../lib/i18n.js";
import { confetti } from "../ui/confetti.js";
import { face } from "../ui/face.js";
import { sideIcon } from "../ui/icons.js";
import { page } from "./page.js";

/** @import { Session } from "./session.js" */

/**
 * Draws the brief overlay that page.moment asks for: confetti for a win, or else a splash that
 * introduces the two players.
 * @param {Session} session
 * @param {Wire.State} state
 */
export function momentOverlay({ mark }, state) {
  const { game_id, seats, turn, result } = state;
  const { moment } = page;
  if (moment?.game !== game_id) return null;
  if (moment.kind === "win") return result && confetti();
  if (!turn || !seats.O || !seats.X) return null;
  const names = namesIn(state, seats);
  const arrived = moment.kind === "arrival" && mark && phrase("moment.arrived", { name: names[otherMark(mark)] });
  const words = arrived || (turn === mark ? t("moment.youOpen") : phrase("moment.opens", { name: names[turn] }));
  return h(
    ".splash",
    { key: game_id, "aria-hidden": true },
    h(
      ".versus",
      null,
      seats.O.player === seats.X.player ? sideIcon(turn, state) : [face(seats.O, true), t("app.versus"), face(seats.X, true)],
    ),
    h("b", null, words),
  );
}
