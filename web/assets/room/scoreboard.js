// The two seats, with their clocks, and the score between them.

import { namesIn, otherMark } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { sideName } from "../lib/sides.js";
import { fittedName } from "../tournament/tables.js";
import { clock } from "../ui/clock.js";
import { portrait } from "../ui/status.js";
import { botBubble } from "./bot_lines.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session @param {Wire.State} state */
export function scoreboard(session, state) {
  const { O, X, draws } = state.score;
  return h(
    ".scoreboard",
    null,
    seat(session, state, "O"),
    h(
      ".score",
      { role: "img", "aria-label": t("room.score", { O, X, draws, o: sideName("O", state), x: sideName("X", state) }) },
      h("b", null, `${O}:${X}`),
      draws > 0 && h("small", null, t("room.draws", { draws })),
    ),
    seat(session, state, "X"),
    botBubble(state),
  );
}

/** @param {Session} session @param {Wire.State} state @param {Wire.Mark} mark */
function seat(session, state, mark) {
  const who = state.seats[mark];
  const isShared = who !== null && who.player === state.seats[otherMark(mark)]?.player;
  const hasWon = state.result?.winner === mark && !who?.newcomer;
  const online = who?.program ? "seat.program" : "seat.online";
  const presence = session.marks.includes(mark) ? "seat.you" : who?.online ? online : "seat.offline";
  // The clock runs on while the page is offline, as the server's does.
  const running = state.clock?.running === mark;
  const hasPresence = who && !who.bot && !who.crowd && session.marks.length < 2;
  const times = !who?.newcomer && state.clock;
  const isDot = presence === "seat.online";
  return h(
    `.seat.${mark}`,
    { "data-active": state.turn === mark || hasWon, "data-won": hasWon, "data-empty": !who },
    portrait(isShared ? null : who, mark, state, hasWon),
    h("span.unseen", null, sideName(mark, state)),
    h("strong", null, who ? fittedName(namesIn(state, state.seats)[mark]) : t("seat.empty")),
    (hasPresence || times) &&
      h(
        ".seat-line",
        null,
        hasPresence && h("small.presence", { "data-dot": isDot }, h("span", { class: isDot && times && "unseen" }, t(presence))),
        times && clock({ ms: times[mark], runningSince: running ? session.stateAt : null }),
      ),
  );
}
