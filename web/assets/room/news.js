// What a player has just done that the state does not show. It is told until the game moves on.

import { movesMade, namesOf, otherMark } from "../lib/describe.js";
import { phrase, t } from "../lib/i18n.js";

/** @import { Key } from "../lib/i18n.js" */
/** @typedef {{ by: Wire.Mark, mine?: Key, theirs: Key }} News */

/** @type {News | null} */
let news = null;
/** The kinds of offer that this page may not make again in this position. @type {Set<Wire.OfferKind>} */
export const turnedDown = new Set();

/** @param {Wire.State} state */
const momentOf = ({ game, ply, status, seats }) => `${game} ${ply} ${status} ${seats.O?.player} ${seats.X?.player}`;

/**
 * Reports whether there is any.
 * @param {Wire.Mark | null} mark
 * @param {Wire.State} state
 * @param {Wire.State} before
 */
export function noteNews(mark, state, before) {
  const movedOn = momentOf(state) !== momentOf(before);
  if (movedOn) turnedDown.clear();
  if (movedOn || (state.offer && !before.offer)) news = null;
  const ended = before.offer && JSON.stringify(before.offer) !== JSON.stringify(state.offer) ? before.offer : null;
  if (ended?.by === mark && !movedOn && !ended.options) turnedDown.add(ended.kind);
  const fresh = state.game === before.game ? ended && endOfOffer(ended, state, before) : restartIn(state);
  news = fresh ?? news;
  return fresh !== null;
}

/** @param {Wire.State} state @returns {News | null} */
function restartIn(state) {
  const by = state.previous?.reset_by;
  if (!by || movesMade(state) > 0) return null;
  if (state.quick && state.rated) return null; // both agreed, and the time to open matters more
  if (state.previous?.changed) return { by, mine: "room.youChanged", theirs: "room.changed" };
  if (state.previous?.result) return { by, mine: "room.nextGame", theirs: "room.nextGame" };
  return { by, mine: "room.youRestarted", theirs: "room.restarted" };
}

/** @param {Wire.Offer} offer @param {Wire.State} state @param {Wire.State} before @returns {News | null} */
function endOfOffer({ kind, by }, state, before) {
  if (state.status !== before.status || !state.seats.O || !state.seats.X) return null;
  if (state.ply < before.ply) return { by, mine: "offer.youTookBack", theirs: "offer.tookBack" };
  const withdrawn = state.offer ? state.offer.by === by : state.ply > before.ply && before.turn === by;
  if (withdrawn) return { by, mine: `offer.youWithdrew.${kind}`, theirs: `offer.withdrew.${kind}` };
  return { by: otherMark(by), theirs: `offer.declined.${kind}` };
}

/** @param {Wire.Mark[]} marks @param {Wire.State} state */
export function newsFor(marks, state) {
  if (!news || marks.length === 2) return null;
  if (marks.includes(news.by)) return news.mine ? [t(news.mine)] : null;
  return phrase(news.theirs, { name: namesOf(state.seats)[news.by] });
}
