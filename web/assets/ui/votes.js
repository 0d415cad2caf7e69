// The crowd's tally, for a voter's page and for the wall.

import { t } from "../lib/i18n.js";
import { clock } from "./clock.js";

/**
 * @typedef {{ frame: Wire.Votes, at: number }} Tally A frame, and when it arrived by
 *   performance.now().
 */

/** @param {Wire.State} state */
export const isCrowdsTurn = ({ turn, seats }) => Boolean(turn && seats[turn]?.crowd);

/**
 * Whether a tally or a vote is for the move that the crowd is choosing.
 * @param {Wire.State} state
 * @param {{ game: number, ply: number } | null | undefined} frame
 */
export const isForOpenVote = (state, frame) => isCrowdsTurn(state) && frame?.game === state.game && frame.ply === state.ply;

/** @param {Tally} tally */
export const countsOf = ({ frame }) => new Map(frame.votes.map(({ cell, count }) => [cell, count]));

/** Says in words how many people have voted. @param {Tally} tally */
export function turnoutOf({ frame: { votes, voters } }) {
  const n = votes.reduce((sum, { count }) => sum + count, 0);
  if (n === 0) return t(voters > 0 ? "crowd.noVotes" : "crowd.nobody");
  return t("crowd.turnout", { n, voters: Math.max(n, voters) });
}

/** @param {Tally} tally */
export const countdownOf = ({ frame, at }) => clock({ ms: frame.left_ms, runningSince: at });
