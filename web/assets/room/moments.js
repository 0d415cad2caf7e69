// The moments of a game: somebody arrives, it starts, time runs low, somebody wins. Nothing here takes a tap.

import { namesOf, otherMark } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { phrase, t } from "../lib/i18n.js";
import { play } from "../lib/sound.js";
import { LOW_MS } from "../ui/clock.js";
import { confetti } from "../ui/confetti.js";
import { face } from "../ui/face.js";
import { markIcon } from "../ui/icons.js";
import { andRedraw } from "../ui/shell.js";

/** @import { Session } from "./session.js" */

const SHOWN_MS = 3000;

/** @type {{ kind: "arrival" | "start" | "win", game: string } | null} */
let moment = null;
let ending = 0;
let warning = 0;

/** @param {NonNullable<typeof moment>["kind"]} kind @param {Wire.State} state */
function begin(kind, { game_id }) {
  moment = { kind, game: game_id };
  clearTimeout(ending);
  ending = setTimeout(
    andRedraw(() => {
      moment = null;
    }),
    SHOWN_MS,
  );
}

/** @param {Session} session @param {Wire.State} state @param {Wire.State} before */
export function noteMoment({ mark }, state, before) {
  const { result, turn, game, ply, seats } = state;
  if (result && !(before.result && before.game === game)) {
    const mood = !result.winner ? "draw" : mark && result.winner !== mark ? "loss" : "win";
    if (mood === "win") begin("win", state);
    if (result.line.length > 0) play("line", mood);
    else play(mood);
  } else if (turn && (!before.turn || before.game !== game)) {
    const kind = before.status === "waiting" && !seats.O?.bot && !seats.X?.bot ? "arrival" : "start";
    begin(kind, state);
    play(kind);
  } else if (turn && ply > before.ply && moment?.kind !== "win") {
    moment = null;
  }
}

/** @param {Session} session @param {Wire.State} state @param {Wire.State | null} before */
export function watchClock({ marks }, { clock, ply }, before) {
  clearTimeout(warning);
  if (!clock?.running || !marks.includes(clock.running)) return;
  const untilLow = clock[clock.running] - LOW_MS;
  if (untilLow > 0 || ply !== before?.ply) warning = setTimeout(() => play("low"), Math.max(untilLow, 150));
}

/** It lies over the board. @param {Session} session @param {Wire.State} state */
export function momentOver({ mark }, { game_id, seats, turn, result }) {
  if (moment?.game !== game_id) return null;
  if (moment.kind === "win") return result && confetti();
  if (!turn || !seats.O || !seats.X) return null;
  const names = namesOf(seats);
  const arrived = moment.kind === "arrival" && mark && phrase("moment.arrived", { name: names[otherMark(mark)] });
  const words = arrived || (turn === mark ? t("moment.youOpen") : phrase("moment.opens", { name: names[turn] }));
  return h(
    ".splash",
    { key: game_id, "aria-hidden": true },
    h(
      ".versus",
      null,
      seats.O.player === seats.X.player ? markIcon(turn) : [face(seats.O, true), t("app.versus"), face(seats.X, true)],
    ),
    h("b", null, words),
  );
}
