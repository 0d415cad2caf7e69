import { namesOf } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { clock } from "../ui/clock.js";
import { markIcon } from "../ui/icons.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session @param {Wire.State} state */
export function scoreboard(session, state) {
  const { O, X, draws } = state.score;
  return h(
    ".scoreboard",
    { class: state.clock && "timed" },
    seat(session, state, "O"),
    h(
      ".score",
      { role: "img", "aria-label": t("room.score", { O, X, draws }) },
      h("b", null, `${O}:${X}`),
      draws > 0 && h("small", null, t("room.draws", { draws })),
    ),
    seat(session, state, "X"),
  );
}

/** @param {Session} session @param {Wire.State} state @param {Wire.Mark} mark */
function seat(session, state, mark) {
  const who = state.seats[mark];
  const online = who?.program ? "seat.program" : "seat.online";
  const presence = session.marks.includes(mark) ? "seat.you" : who?.online ? online : "seat.offline";
  const running = state.clock?.running === mark; // the server's clock does not stop because this page has lost it
  return h(
    `.seat.${mark}`,
    { "data-active": (state.turn ?? state.result?.winner) === mark && !who?.newcomer, "data-empty": !who },
    markIcon(mark),
    h("span.unseen", null, mark),
    h("strong", null, who ? userText(namesOf(state.seats)[mark]) : t("seat.empty")),
    who && h("small.presence", { "data-online": who.online }, t(presence)),
    state.clock && !who?.newcomer && clock({ ms: state.clock[mark], runningSince: running ? session.stateAt : null }),
  );
}
