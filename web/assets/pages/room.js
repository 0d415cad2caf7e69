// The page of a room, for players and spectators. It ties a Session (room/session.js) to the
// modules in room/, each of which draws a part of the screen or reacts to a change.

import { hasBot, movesMade } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { explain, t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { eveningOfPage, pageSubject } from "../lib/links.js";
import { goInstead } from "../lib/navigation.js";
import { play } from "../lib/sound.js";
import { tabStorage } from "../lib/storage.js";
import { textOfCall } from "../me/call_words.js";
import { dismissGame } from "../me/dismissed.js";
import { followSelf, followSharedCall, isAway, self } from "../me/self.js";
import { aimAt, aimedCell } from "../room/aim.js";
import { chat, floatingReactions, noteChat } from "../room/chat.js";
import { noteWin } from "../room/climb.js";
import { keepClocksAccurate } from "../room/clock_check.js";
import { dock, needsOpponent } from "../room/dock.js";
import { hintedCell } from "../room/hint.js";
import { invitation } from "../room/invite.js";
import { arriveAtMatch, matchWaitCard, seeksMatch } from "../room/matchmaking.js";
import { modeOf } from "../room/mode.js";
import { momentOverlay } from "../room/moments.js";
import { challengeNotice, takeSeat } from "../room/notices.js";
import { page } from "../room/page.js";
import { react } from "../room/reactions.js";
import { scoreboard } from "../room/scoreboard.js";
import { arenaSign, followTournament, nextRule } from "../room/series.js";
import { Session } from "../room/session.js";
import { detail, headline } from "../room/status.js";
import { lookForOtherTabs, secondTabNotice } from "../room/tabs.js";
import { noteUnread, unreadSign } from "../room/unread.js";
import { board } from "../ui/board.js";
import { announce, deadEnd, loading, redraw, show, toast, toastError } from "../ui/shell.js";
import { whereToPlay } from "../ui/small_boards.js";
import { plainText, statusLines } from "../ui/status.js";

// With ?watch a visitor takes no seat. With ?back they take only a seat that they already hold.
const query = new URLSearchParams(location.search);

/** @type {Session} */
const session = new Session(pageSubject(), query.has("watch") || query.has("back"), {
  onState(state, before) {
    react(session, state, before);
    if (!before) arrive(state);
    noteWin(session, state);
    followTournament(session, state);
    modeOf(state)?.onState?.(session, state);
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
    if (session.socket.refusal?.reason === "closed" && eveningOfPage()) goInstead(`t/${eveningOfPage()}`);
    redraw();
  },
});

/** Handles the first state that the page receives. @param {Wire.State} state */
function arrive(state) {
  lookForOtherTabs(session, state.room);
  arriveAtMatch(session, state);
  const wantsOwnSeat = query.has("back") || (session.wasWatching && !query.has("watch"));
  if (wantsOwnSeat && session.holdsSeat) takeSeat(session);
}

const isPlaying = () => session.marks.length > 0 && session.state?.status === "playing" && session.socket.connection !== "ended";

const isLoading = () => !session.state && session.socket.connection !== "ended";
const isPractice = () => session.state !== null && hasBot(session.state);

/**
 * Closes the room's socket while an arena's player has the page hidden and is not in a game, so
 * that the arena does not pair them.
 */
function suspendIfAway() {
  if (isAway() && !isPlaying()) session.socket.suspend();
}

/** Marks the game on the screen as seen, so that the next page does not summon the player to it. */
function noteGameSeen() {
  const { state, mark } = session;
  if (mark && state && session.identity === me && !document.hidden) dismissGame(state, mark);
}
document.addEventListener("visibilitychange", noteGameSeen);

keepClocksAccurate(session, redraw);

followSelf({
  query: `room=${pageSubject()}${query.has("watch") ? "" : "&seated"}`,
  // Until the first state arrives, the room's code comes from the page's address.
  room: () => (session.state ? (session.marks.length > 0 ? session.state.room : "") : pageSubject().toUpperCase()),
  // While loading, no call may take the player away: this game may be more urgent.
  msLeft: () => (isLoading() ? Number.NEGATIVE_INFINITY : session.msLeft),
  isBusy: () => isLoading() || (isPlaying() && !isPractice()),
  outranksPractice: () => session.marks.length > 0 && !isPractice(),
  holdsBack: ({ kind }) => isPlaying() && kind !== "challenge",
  showsAnnouncement: () => !session.state || Boolean(session.state.tournament),
  isSeeking: () => seeksMatch(session),
  onAway: suspendIfAway,
  isWaitingRoom: () => seeksMatch(session) || Boolean(session.state?.tournament),
});

// Follow the evening or tournament that this room belongs to, so that its next call arrives here.
// If a tournament called this tab to the room, me/shared_call.js has stored both codes.
const [calledTo, event] = tabStorage.get("event").split(" ");
if (eveningOfPage()) followSharedCall(eveningOfPage());
else if (event && calledTo === pageSubject()) followSharedCall(event);

show(() => {
  const { state, socket } = session;
  if (socket.connection === "ended") return refusalScreen(socket.refusal);
  if (!state) return loading(socket.connection === "offline" ? explain(socket.refusal) : t("app.connecting"));
  const title = (session.canMove ? "● " : "") + plainText(headline(session, state));
  return { title, main: room(state), sign: unreadSign(session) || arenaSign() };
});

/**
 * The screen that says why the server has closed the socket for good.
 * @param {Wire.Error | null} refusal
 */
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
    ...modeOf(state)?.boardView?.(session, state),
  };
  const winner = state.result?.winner;
  const isTriumph = Boolean(winner && session.online && (!session.mark || session.mark === winner) && !seats[winner]?.newcomer);
  const seeking = seeksMatch(session)
    ? matchWaitCard(session, state)
    : needsOpponent(session, state) && invitation(session, state);
  // The invitation, or the wait for a match, goes above the board only while no move is made.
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
    h(".stage", null, board(view), momentOverlay(session, state), nextRule(state), floatingReactions.view()),
    dock(session, state, onPlay),
    !isBlank && seeking,
    modeOf(state)?.panel?.(session, state),
    chat(session, state),
  );
}
