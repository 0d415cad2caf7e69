// Works out what has happened in a room between two states. The functions are pure, and
// reactions.js acts on the result.

import { movesMade, otherMark } from "../lib/describe.js";

/**
 * @typedef {import("../lib/i18n.js").Key} Key
 *
 * @typedef {object} News A player's action that the new state does not show.
 * @property {Wire.Mark} by
 * @property {Key} [forActor] the message for the player who acted
 * @property {Key} forOthers the message for everybody else
 *
 * @typedef {object} Change The difference between two states, as one viewer sees it.
 * @property {boolean} isNewGame
 * @property {boolean} hasProgressed whether the game, its number of moves or its status differs
 * @property {boolean} isNewPosition hasProgressed, or a seat has changed hands
 * @property {boolean} isNewTurn
 * @property {boolean} hasNewNames
 * @property {boolean} hasNewStatus
 * @property {{ mark: Wire.Mark, cell: number } | null} move the last move, if it is new
 * @property {"arrival" | "start" | null} beginning set when play begins: "arrival" if two people's
 *   game was waiting for a player
 * @property {"win" | "loss" | "draw" | null} ending set when the game ends, from the viewer's side.
 *   For a spectator, any win is a "win".
 * @property {boolean} isInterruption whether a seat has emptied, or a move was taken back
 * @property {boolean} isHelp whether a move was taken back, or a bot has taken over a game that had
 *   begun
 * @property {boolean} isSurpriseRestart whether a new game has replaced a finished game. It is
 *   false for the player who restarted an unrated room.
 * @property {boolean} isOfferMade whether an offer is open, and none was before
 * @property {boolean} isOfferReceived whether somebody else has made a new offer
 * @property {Wire.OfferKind | null} turnedDown the kind of the viewer's offer, if that offer has
 *   ended with the position unchanged
 * @property {News | null} news
 */

/**
 * @param {Wire.State} before
 * @param {Wire.State} state
 * @param {Wire.Mark[]} marks the viewer's marks: none, one or, on a shared device, both
 * @returns {Change}
 */
export function changeBetween(before, state, marks) {
  const mark = marks.length === 1 ? marks[0] : undefined;
  const isNewGame = before.game !== state.game;
  const hasProgressed = isNewGame || before.ply !== state.ply || before.status !== state.status;
  const isNewPosition = hasProgressed || differ(before, state, "player");
  const move = isNewGame ? null : moveBetween(before, state);
  const endedOffer = JSON.stringify(before.offer) === JSON.stringify(state.offer) ? null : before.offer;
  const isOwnRestart = !state.rated && marks.some((own) => own === state.previous?.reset_by);
  return {
    isNewGame,
    hasProgressed,
    isNewPosition,
    isNewTurn: before.turn !== state.turn,
    hasNewNames: differ(before, state, "name"),
    hasNewStatus: before.status !== state.status,
    move,
    beginning: state.turn && (isNewGame || !before.turn) ? kindOfBeginning(before, state) : null,
    ending: state.result && (isNewGame || !before.result) ? outcomeFor(state.result, mark) : null,
    isInterruption: hasProgressed && !move && !state.result && (!state.turn || (!isNewGame && Boolean(before.turn))),
    isHelp: !isNewGame && (state.ply < before.ply || (differ(before, state, "bot") && movesMade(before) > 0)),
    isSurpriseRestart: isNewGame && Boolean(before.result) && !isOwnRestart,
    isOfferMade: Boolean(state.offer && !before.offer),
    isOfferReceived: Boolean(state.offer && state.offer.by !== before.offer?.by && state.offer.by !== mark),
    turnedDown: endedOffer && endedOffer.by === mark && !isNewPosition && !endedOffer.options ? endedOffer.kind : null,
    news: isNewGame ? newsOfRestart(state) : endedOffer && newsOfOffer(endedOffer, before, state),
  };
}

/**
 * Whether a field of either seat differs between two states.
 * @param {Wire.State} a
 * @param {Wire.State} b
 * @param {keyof Wire.Seat} field
 */
const differ = (a, b, field) => a.seats.O?.[field] !== b.seats.O?.[field] || a.seats.X?.[field] !== b.seats.X?.[field];

/** @param {Wire.State} before @param {Wire.State} state */
function moveBetween(before, { ply, last, board }) {
  return ply > before.ply && last !== null ? { mark: /** @type {Wire.Mark} */ (board[last]), cell: last } : null;
}

/** @param {Wire.State} before @param {Wire.State} state */
const kindOfBeginning = ({ status }, { seats }) => (status === "waiting" && !seats.O?.bot && !seats.X?.bot ? "arrival" : "start");

/** @param {Wire.Result} result @param {Wire.Mark | undefined} mark */
function outcomeFor({ winner }, mark) {
  if (!winner) return "draw";
  return mark && winner !== mark ? "loss" : "win";
}

/**
 * Says who has started the new game, unless a move has been made in it.
 * @param {Wire.State} state
 * @returns {News | null}
 */
function newsOfRestart(state) {
  const by = state.previous?.reset_by;
  if (!by || movesMade(state) > 0) return null;
  // Both players agreed to this rematch, and the time left for the first move matters more.
  if (state.quick && state.rated) return null;
  if (state.previous?.changed) return { by, forActor: "room.youChanged", forOthers: "room.changed" };
  if (state.previous?.result) return { by, forActor: "room.nextGame", forOthers: "room.nextGame" };
  return { by, forActor: "room.youRestarted", forOthers: "room.restarted" };
}

/**
 * Says how an offer has ended.
 * @param {Wire.Offer} offer
 * @param {Wire.State} before
 * @param {Wire.State} state
 * @returns {News | null}
 */
function newsOfOffer({ kind, by }, before, state) {
  if (state.status !== before.status || !state.seats.O || !state.seats.X) return null;
  if (state.ply < before.ply) return { by, forActor: "offer.youTookBack", forOthers: "offer.tookBack" };
  const withdrawn = state.offer ? state.offer.by === by : state.ply > before.ply && before.turn === by;
  if (withdrawn) return { by, forActor: `offer.youWithdrew.${kind}`, forOthers: `offer.withdrew.${kind}` };
  return { by: otherMark(by), forOthers: `offer.declined.${kind}` };
}
