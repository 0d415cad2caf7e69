// The mode (see mode.js) of a room in which the spectators vote for one side's moves.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { youPlay } from "../lib/sides.js";
import { toastError } from "../ui/shell.js";
import { countdownOf, countsOf, isCrowdsTurn, isForOpenVote, turnoutOf } from "../ui/votes.js";
import { notice } from "./notices.js";

/** @import { Session } from "./session.js" */

/**
 * The tally of the vote that is open, or null.
 * @param {Session} session
 * @param {Wire.State} state
 */
const tallyOf = ({ tally }, state) => (isForOpenVote(state, tally?.frame) ? tally : null);

/** @param {Session} session @param {Wire.State} state */
const canVote = (session, state) => session.online && !session.holdsSeat && isCrowdsTurn(state);

/** @param {Session} session @param {Wire.State} state */
const ownVote = ({ voted }, state) => (isForOpenVote(state, voted) ? voted?.cell : undefined);

/**
 * Lets a voter vote on the board, and shows the tally there. The crowd's opponent is sent the tally
 * too, but their board does not show it.
 * @param {Session} session
 * @param {Wire.State} state
 */
export function boardView(session, state) {
  if (!canVote(session, state)) return {};
  const tally = tallyOf(session, state);
  /** @param {number} cell */
  const vote = (cell) =>
    session.socket
      .send({ type: "vote", game: state.game, ply: state.ply, cell })
      .catch((error) => toastError(error.code === "stale" ? { reason: "vote_closed" } : error));
  // A vote can be changed, so a small cell needs no second touch.
  return { onPlay: vote, onAim: vote, votes: tally ? countsOf(tally) : undefined, ownVote: ownVote(session, state) };
}

/** @param {Session} session @param {Wire.State} state */
export const headline = (session, state) => (canVote(session, state) ? [t("crowd.vote")] : null);

/** @param {Session} session @param {Wire.State} state */
export function detail(session, state) {
  if (session.holdsSeat) return null;
  if (ownVote(session, state) !== undefined) return [t("crowd.canChange")];
  return [youPlay(state.seats.O?.crowd ? "O" : "X", state, "crowd")];
}

/** @param {Session} session @param {Wire.State} state */
export function modeNotice(session, state) {
  const tally = tallyOf(session, state);
  if (!tally) return notice("crowd", t(session.holdsSeat ? "crowd.ruleForOpponent" : "crowd.rule"));
  // The tally changes too often for a screen reader to read out.
  return notice("crowd", h("span", { "aria-live": "off" }, `${turnoutOf(tally)} ·`, countdownOf(tally)));
}
