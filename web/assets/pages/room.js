import { rulesOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { explain, t } from "../lib/i18n.js";
import { pageSubject } from "../lib/links.js";
import { play } from "../lib/sound.js";
import { followSelf } from "../me/self.js";
import { actions, personalActions } from "../room/actions.js";
import { chat, floatingReactions, noteChat } from "../room/chat.js";
import { giveFeedback, namesIn } from "../room/feedback.js";
import { earlierGames, refreshHistory } from "../room/history.js";
import { invite } from "../room/invite.js";
import { arriveAtMatch, matchWait, ratingNotice, seeksMatch } from "../room/matchmaking.js";
import { notices } from "../room/notices.js";
import { scoreboard } from "../room/scoreboard.js";
import { followTournament, seriesNotice } from "../room/series.js";
import { Session } from "../room/session.js";
import { detail, headline, plainText } from "../room/status.js";
import { lookForOtherTabs, secondTabNotice } from "../room/tabs.js";
import { board } from "../ui/board.js";
import { icon } from "../ui/icons.js";
import { announce, deadEnd, loading, redraw, show, toastError } from "../ui/shell.js";

/** @type {Session} */
const session = new Session(pageSubject(), new URLSearchParams(location.search).has("watch"), {
  onState(state, before) {
    giveFeedback(session, state, before);
    followTournament(session, state);
    if (!before) {
      lookForOtherTabs(session, state.room);
      arriveAtMatch(session, state);
    } else if (before.game !== state.game || before.status !== state.status || namesIn(before) !== namesIn(state)) {
      refreshHistory(state.room);
    }
  },
  onChat: noteChat,
  onRefusal: toastError,
  onChange() {
    if (session.socket.connection === "offline") announce(t("room.offline"));
    redraw();
  },
});

followSelf({
  query: `room=${pageSubject()}`,
  // Until the room has answered, its address is all that there is to go by.
  room: () => (session.state ? (session.marks.length > 0 ? session.state.room : "") : pageSubject().toUpperCase()),
  isBusy: () => !session.state || (session.marks.length > 0 && session.state.status === "playing"),
  isWaitingRoom: () => seeksMatch(session) || Boolean(session.state?.tournament),
});

show(() => {
  const { state, socket } = session;
  if (socket.connection === "ended") {
    if (socket.refusal?.code !== "forbidden") return deadEnd(t("room.missing"), t("room.missingDetail"));
    return deadEnd(socket.refusal.reason === "removed" ? t("room.removed") : explain(socket.refusal), "");
  }
  if (!state) return loading(socket.connection === "offline" ? explain(socket.refusal) : t("app.connecting"));
  return { title: (session.canMove ? "● " : "") + plainText(headline(session, state)), main: room(state) };
});

/** @param {Wire.State} state */
function room(state) {
  /** @param {number} cell */
  const onPlay = (cell) => {
    play(state.turn ?? "O");
    session.move(cell);
  };
  const { legal, turn } = state;
  return h(
    ".table",
    { "data-connection": session.socket.connection, "data-bot": state.seats.O?.bot ? "O" : state.seats.X?.bot && "X" },
    h(
      ".above",
      null,
      secondTabNotice(session, state),
      scoreboard(session, state),
      h(
        ".status",
        { class: turn ?? state.result?.winner },
        h("h1", null, headline(session, state)),
        h("p", null, detail(session, state)),
      ),
    ),
    h(
      ".stage",
      null,
      board({ game: state, legal, turn, onPlay: session.canMove ? onPlay : undefined, pending: session.pending?.cell }),
      floatingReactions(),
    ),
    h(
      ".below",
      null,
      h(".notices", { "aria-live": "polite" }, notices(session, state), ratingNotice(session, state), seriesNotice(state)),
      actions(session, state),
      about(state),
    ),
    chat(session),
    seeksMatch(session) ? matchWait(session, state) : !state.tournament && invite(session, state),
    earlierGames(state),
  );
}

/** @param {Wire.State} state */
function about(state) {
  return h(
    ".about",
    null,
    h(
      "p",
      null,
      h("b", null, t(`variant.${state.variant}`)),
      state.rated && h("span.tag", null, t("options.rated")),
      " · ",
      rulesOf(state),
    ),
    h(
      ".row",
      null,
      h("span.watching.grow", null, icon("eye"), t("room.watching", { n: state.spectators })),
      personalActions(session, state),
    ),
  );
}
