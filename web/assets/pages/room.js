import { hasBot, movesMade } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { explain, t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { eveningOfPage, pageSubject } from "../lib/links.js";
import { play } from "../lib/sound.js";
import { tabStorage } from "../lib/storage.js";
import { textOfCall } from "../me/call_words.js";
import { dismissGame } from "../me/dismissed.js";
import { followEvent, followSelf, isAway, self } from "../me/self.js";
import { aimAt, aimedCell } from "../room/aim.js";
import { chat, floatingReactions, noteChat } from "../room/chat.js";
import { noteWin } from "../room/climb.js";
import { keepClocksAccurate } from "../room/clock_check.js";
import { dock, needsOpponent } from "../room/dock.js";
import { hintedCell } from "../room/hint.js";
import { invitation } from "../room/invite.js";
import { arriveAtMatch, matchWaitCard, seeksMatch } from "../room/matchmaking.js";
import { followMode } from "../room/mode.js";
import { momentOverlay } from "../room/moments.js";
import { challengeNotice, takeSeat } from "../room/notices.js";
import { page } from "../room/page.js";
import { react } from "../room/reactions.js";
import { scoreboard } from "../room/scoreboard.js";
import { arenaSign, followTournament } from "../room/series.js";
import { Session } from "../room/session.js";
import { detail, headline } from "../room/status.js";
import { lookForOtherTabs, secondTabNotice } from "../room/tabs.js";
import { noteUnread, unreadSign } from "../room/unread.js";
import { board } from "../ui/board.js";
import { announce, deadEnd, loading, redraw, show, toast, toastError } from "../ui/shell.js";
import { whereToPlay } from "../ui/small_boards.js";
import { plainText, statusLines } from "../ui/status.js";

// With ?watch a visitor takes no seat. With ?back they take only one that is theirs already.
const query = new URLSearchParams(location.search);

/** @type {Session} */
const session = new Session(pageSubject(), query.has("watch") || query.has("back"), {
  onState(state, before) {
    react(session, state, before);
    if (!before) arrive(state);
    noteWin(session, state);
    followTournament(session, state);
    followMode(session, state);
    noteGameSeen();
    suspendIfAway();
  },
  onChat(line) {
    noteChat(line);
    noteUnread(session, line);
  },
  onRefusal(error) {
    play("refused");
    toastError(error);
  },
  onChange() {
    if (session.socket.connection === "offline") announce(t("room.offline"));
    else if (page.wasOffline && session.online && session.state) announce(plainText(headline(session, session.state)));
    page.wasOffline = session.socket.connection === "offline";
    if (session.socket.refusal?.reason === "closed" && eveningOfPage()) location.replace(`t/${eveningOfPage()}`);
    redraw();
  },
});

/** @param {Wire.State} state */
function arrive(state) {
  lookForOtherTabs(session, state.room);
  arriveAtMatch(session, state);
  const wantsOwnSeat = query.has("back") || (session.wasWatching && !query.has("watch"));
  if (wantsOwnSeat && session.holdsSeat) takeSeat(session);
}

const isPlaying = () => session.marks.length > 0 && session.state?.status === "playing" && session.socket.connection !== "ended";

const isLoading = () => !session.state && session.socket.connection !== "ended";
const isPractice = () => session.state !== null && hasBot(session.state);

function suspendIfAway() {
  if (isAway() && !isPlaying()) session.socket.suspend();
}

/** What the player has seen here is no news on the next page. */
function noteGameSeen() {
  const { state, mark } = session;
  if (mark && state && session.identity === me && !document.hidden) dismissGame(state, mark);
}
document.addEventListener("visibilitychange", noteGameSeen);

keepClocksAccurate(session, redraw);

followSelf({
  query: `room=${pageSubject()}${query.has("watch") ? "" : "&seated"}`,
  // Until the room has answered, its address is all that there is to go by.
  room: () => (session.state ? (session.marks.length > 0 ? session.state.room : "") : pageSubject().toUpperCase()),
  msLeft: () => (isLoading() ? Number.NEGATIVE_INFINITY : session.msLeft), // this game may be the more urgent
  isBusy: () => isLoading() || (isPlaying() && !isPractice()),
  outranksPractice: () => session.marks.length > 0 && !isPractice(),
  holdsBack: ({ kind }) => isPlaying() && kind !== "challenge",
  showsAnnouncement: () => !session.state || Boolean(session.state.tournament),
  isSeeking: () => seeksMatch(session),
  onAway: suspendIfAway,
  isWaitingRoom: () => seeksMatch(session) || Boolean(session.state?.tournament),
});

// A call from a tournament's page says so, and the event then leads on from here too.
const [calledTo, event] = tabStorage.get("event").split(" ");
if (eveningOfPage()) followEvent(eveningOfPage());
else if (event && calledTo === pageSubject()) followEvent(event);

show(() => {
  const { state, socket } = session;
  if (socket.connection === "ended") return refusalScreen(socket.refusal);
  if (!state) return loading(socket.connection === "offline" ? explain(socket.refusal) : t("app.connecting"));
  const title = (session.canMove ? "● " : "") + plainText(headline(session, state));
  return { title, main: room(state), sign: unreadSign(session) || arenaSign() };
});

/** @param {Wire.Error | null} refusal */
function refusalScreen(refusal) {
  const declined = self()?.calls?.find(({ room, detail }) => detail === "declined" && room === pageSubject().toUpperCase());
  if (declined) return deadEnd(t("rival.off"), textOfCall(declined));
  if (refusal?.reason === "closed" && session.state?.challenge) return deadEnd(t("rival.off"), t("rival.offDetail"));
  if (refusal?.reason === "closed") return deadEnd(t("room.closed"), t("room.closedDetail"));
  if (refusal?.code !== "forbidden") return deadEnd(t("room.missing"), t("room.missingDetail"));
  return deadEnd(refusal.reason === "removed" ? t("room.removed") : explain(refusal), "");
}

/** @param {Wire.State} state */
function room(state) {
  /** @param {number} cell */
  const onPlay = (cell) => {
    play(state.turn ?? "O");
    session.move(cell);
  };
  const { legal, turn, seats } = state;
  const view = {
    game: state,
    legal,
    sends: state.sends,
    turn,
    onPlay: session.canMove ? onPlay : undefined,
    onAim: (/** @type {number} */ cell) => aimAt(state, cell),
    onIllegal: () => state.small_boards && toast(whereToPlay(legal)),
    aimed: aimedCell(session, state),
    pending: session.pending?.cell,
    hint: hintedCell(state),
    ...page.mode?.boardView?.(session, state),
  };
  const winner = state.result?.winner;
  const isTriumph = Boolean(winner && session.online && (!session.mark || session.mark === winner) && !seats[winner]?.newcomer);
  const seeking = seeksMatch(session)
    ? matchWaitCard(session, state)
    : needsOpponent(session, state) && invitation(session, state);
  // That comes before the board only while there is nothing on it to see.
  const isBlank = movesMade(state) === 0 && !state.result;
  return h(
    ".table",
    { "data-connection": session.socket.connection, "data-bot": seats.O?.bot ? "O" : seats.X?.bot && "X" },
    h(
      ".above",
      null,
      secondTabNotice(session, state),
      scoreboard(session, state),
      statusLines(turn ?? winner, headline(session, state), detail(session, state), isTriumph),
    ),
    challengeNotice(session, state),
    isBlank && seeking,
    h(".stage", null, board(view), momentOverlay(session, state), floatingReactions()),
    dock(session, state, onPlay),
    !isBlank && seeking,
    page.mode?.panel?.(session, state),
    chat(session, state),
  );
}
