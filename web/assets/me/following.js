// The rules for when a page rings for a call, and when it takes its player there. Each rule depends
// only on the call and on the page's status.

/**
 * How long a page waits between ringing for its player and taking them to another page, as leaving
 * would cut the sound off.
 */
export const RING_MS = 300;
/**
 * How long after its player was last busy a page waits before it takes them to another page: long
 * enough to see how a game ended, or to begin another line of chat.
 */
export const SETTLE_MS = 2000;
/**
 * With this little time left, a player is taken to the game whatever they are doing. The limit for
 * a move is longer than for coming to a match, as a move needs thought.
 */
export const LAST_CHANCE_MS = { toCome: 7000, toMove: 20_000 };

/**
 * A page leaves one running game for another only if the other has this much less time left, so
 * that the page cannot go to and fro.
 */
export const MORE_URGENT_MS = 2000;

/**
 * @typedef {object} Call
 * @property {Wire.CallKind} kind
 * @property {number} msLeft is Infinity if no deadline runs
 * @property {boolean} isDismissed by "Not now", or by having been seen in its room
 *
 * @typedef {object} PageStatus What the page is like just now.
 * @property {boolean} isHidden
 * @property {boolean} isBusy with a game, a dialog or a line of text
 * @property {number} ownMSLeft is the time that the player has left in this page's own room, or
 *   Infinity
 */

/** @param {Call} call */
export const hasDeadline = ({ msLeft }) => Number.isFinite(msLeft);

/**
 * Whether a call (a summons to a game or page) needs the player right now. A call that does not is
 * only offered, and never followed automatically.
 * @param {Call} call
 */
export const isPressing = (call) => call.kind === "match" || hasDeadline(call);

/** @param {Call} call */
export const isLastChance = ({ kind, msLeft }) => msLeft <= (kind === "match" ? LAST_CHANCE_MS.toCome : LAST_CHANCE_MS.toMove);

/**
 * Whether a call (a summons to a game or page) is shown. One with a deadline is shown even after it
 * has been dismissed.
 * @param {Call} call
 */
export const isShown = (call) => !call.isDismissed || hasDeadline(call);

/**
 * Returns how urgent a call (a summons to a game or page) is. The page rings once for each value
 * other than "".
 * @param {Call} call
 */
export function alarmOf(call) {
  if (isLastChance(call)) return "last chance";
  if (call.isDismissed) return "";
  return hasDeadline(call) ? "deadline" : "call";
}

/**
 * Whether the page should take its player now, without being asked, to the game or page that calls
 * them.
 * @param {Call} call
 * @param {PageStatus} status
 */
export function isTimeToGo(call, { isHidden, isBusy, ownMSLeft }) {
  if (isHidden) return false;
  if (isLastChance(call)) return call.msLeft + MORE_URGENT_MS < ownMSLeft;
  return isPressing(call) && !call.isDismissed && !isBusy;
}
