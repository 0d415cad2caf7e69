// The words of the two status lines over the board.

import { namesIn, otherMark, outcomeOf, placeOf, reasonOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { explain, phrase, t } from "../lib/i18n.js";
import { youPlay } from "../lib/sides.js";
import { clock } from "../ui/clock.js";
import { whereToPlay } from "../ui/small_boards.js";
import { hintedCell } from "./hint.js";
import { ratingAfter } from "./matchmaking.js";
import { modeOf } from "./mode.js";
import { page } from "./page.js";
import { playersOf } from "./players.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Session } from "./session.js" */

/**
 * The first status line over the board: whose turn it is, who has won, or what the room waits for.
 * @param {Session} session
 * @param {Wire.State} state
 * @returns {Child[]}
 */
export function headline(session, state) {
  const { online, mark, marks } = session;
  const names = namesIn(state, playersOf(state));
  if (!online) return [t("room.offline")];
  if (mark && state.result?.winner === mark && !state.seats[mark]?.newcomer) return [t("room.youWin")];
  if (state.result) return outcomeOf(state.result, names);
  const own = modeOf(state)?.headline?.(session, state);
  if (own) return own;
  if (page.placeFeed?.latest?.match?.is_leading_in) return [t("picks.leadingIn")];
  if (!state.turn && mark && (state.tournament || state.challenge) && !state.seats[otherMark(mark)]?.online)
    return phrase("room.waitingFor", { name: names[otherMark(mark)] });
  if (!state.turn) return [t(marks.length ? "room.waitingForOpponent" : "room.waitingForPlayers")];
  return state.turn === mark ? [t("room.yourTurn")] : phrase("room.theirTurn", { name: names[state.turn] });
}

/**
 * The second status line over the board: the most pressing thing to add to the headline.
 * @param {Session} session
 * @param {Wire.State} state
 * @returns {Child[]}
 */
export function detail(session, state) {
  const { online, socket, mark, marks, lostSeat } = session;
  if (!online && socket.refusal) return [explain(socket.refusal)];
  if (!online) return [t(state.clock?.running ? "room.reconnectingOnClock" : "room.reconnecting")];
  if (session.pending) return [h("span.if-slow", null, t("room.sending"))];
  const hinted = hintedCell(state);
  if (hinted !== undefined) return [t("room.hint", { place: placeOf(hinted, state) })];
  const news = newsFor(marks, state);
  const countdown = timeToMove(session, state);
  if (news) return countdown ? [...news, " · ", countdown] : news;
  if (mark && state.seats[mark]?.newcomer) return [t("room.beforeYou")];
  if (state.result) {
    // The rating is repeated here, as its notice is out of sight on a small phone.
    const after = mark && ratingAfter(state);
    return [...reasonOf(state.result, namesIn(state, playersOf(state)), state), after && ` · ${after.rating} (${after.change})`];
  }
  if (countdown) return [mark && `${youPlay(mark, state)} · `, `${t("room.timeToMove")} `, countdown];
  if (session.canMove && state.small_boards) return [whereToPlay(state.legal)];
  if (mark) return absenceOf(otherMark(mark), state) ?? [youPlay(mark, state)];
  if (lostSeat && state.tournament) return [t("entry.moved")];
  return modeOf(state)?.detail?.(session, state) ?? [t(marks.length ? "room.sharedDevice" : "room.youWatch")];
}

/** @param {Wire.Mark} opponent @param {Wire.State} state */
function absenceOf(opponent, state) {
  const { seats, ply, start_ply = 0, turn, clock } = state;
  const name = namesIn(state, seats)[opponent];
  if (!seats[opponent]) return ply > start_ply ? [t("room.left")] : null;
  if (turn === opponent && clock && seats[opponent].unseen) return phrase("room.unseen", { name });
  return turn === opponent && !seats[opponent].online ? phrase("room.isOffline", { name }) : null;
}

/**
 * The countdown to the deadline for a move. In a room with a queue, queue.js shows it instead.
 * @param {Session} session
 * @param {Wire.State} state
 */
function timeToMove({ stateAt }, { turn, due_ms, rotation }) {
  return turn && due_ms && !rotation ? clock({ ms: due_ms, runningSince: stateAt }) : null;
}

/**
 * Puts page.news, a player's action that the state does not show, into words for this viewer.
 * @param {Wire.Mark[]} marks
 * @param {Wire.State} state
 */
function newsFor(marks, state) {
  const { news } = page;
  if (!news || marks.length === 2) return null;
  if (marks.includes(news.by)) return news.forActor ? [t(news.forActor)] : null;
  return phrase(news.forOthers, { name: namesIn(state, state.seats)[news.by] });
}
