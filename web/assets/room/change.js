// What has happened in a room between two of its frames. This is pure: reactions.js acts on the answer.

import { movesMade, otherMark } from "../lib/describe.js";

/**
 * @typedef {import("../lib/i18n.js").Key} Key
 *
 * @typedef {object} News Something that a player has done, which the new frame does not show.
 * @property {Wire.Mark} by
 * @property {Key} [forActor] tells that player
 * @property {Key} forOthers tells everybody else
 *
 * @typedef {object} Change
 * @property {boolean} isNewGame
 * @property {boolean} hasProgressed whether the game, its number of moves or its status is another
 * @property {boolean} isNewPosition whether it has progressed, or somebody else has a seat
 * @property {boolean} isNewTurn
 * @property {boolean} hasNewNames
 * @property {boolean} hasNewStatus
 * @property {{ mark: Wire.Mark, cell: number } | null} move the last move, if it is new
 * @property {"arrival" | "start" | null} beginning is "arrival" if a person's coming has let play begin
 * @property {"win" | "loss" | "draw" | null} ending as the viewer feels it; a spectator is glad for the winner
 * @property {boolean} isInterruption whether a seat has emptied, or a move was taken back
 * @property {boolean} isHelp whether a move was taken back, or a bot has taken over a game that had begun
 * @property {boolean} isSurpriseRestart whether somebody else has followed a finished game with another
 * @property {boolean} isOfferMade whether an offer stands where none did
 * @property {boolean} isOfferReceived whether somebody else has made a new offer
 * @property {Wire.OfferKind | null} turnedDown the viewer's offer that has ended with the position unchanged
 * @property {News | null} news
 */

/**
 * @param {Wire.State} before
 * @param {Wire.State} state
 * @param {Wire.Mark[]} marks the viewer's: none, one or, on a shared device, both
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

/** Whether either seat has changed in one respect. @param {Wire.State} a @param {Wire.State} b @param {keyof Wire.Seat} field */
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

/** @param {Wire.State} state @returns {News | null} */
function newsOfRestart(state) {
  const by = state.previous?.reset_by;
  if (!by || movesMade(state) > 0) return null;
  if (state.quick && state.rated) return null; // both agreed, and the time to open matters more
  if (state.previous?.changed) return { by, forActor: "room.youChanged", forOthers: "room.changed" };
  if (state.previous?.result) return { by, forActor: "room.nextGame", forOthers: "room.nextGame" };
  return { by, forActor: "room.youRestarted", forOthers: "room.restarted" };
}

/** Says how an offer has ended. @param {Wire.Offer} offer @param {Wire.State} before @param {Wire.State} state @returns {News | null} */
function newsOfOffer({ kind, by }, before, state) {
  if (state.status !== before.status || !state.seats.O || !state.seats.X) return null;
  if (state.ply < before.ply) return { by, forActor: "offer.youTookBack", forOthers: "offer.tookBack" };
  const withdrawn = state.offer ? state.offer.by === by : state.ply > before.ply && before.turn === by;
  if (withdrawn) return { by, forActor: `offer.youWithdrew.${kind}`, forOthers: `offer.withdrew.${kind}` };
  return { by: otherMark(by), forOthers: `offer.declined.${kind}` };
}
