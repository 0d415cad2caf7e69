// When a page takes its player to a call. Each rule is a function of the call alone, and of what the page is like just now.

/** Long enough for the sound, which leaving the page would cut off. */
export const RING_MS = 300;
/** Long enough to see how a game ended, or to begin another line. */
export const SETTLE_MS = 2000;
/** With this little time left, a player is taken to the game whatever they are doing. A move needs time to think. */
export const LAST_CHANCE_MS = { toCome: 7000, toMove: 20_000 };

/** A page leaves one running game for another only if that has this much less time, so that it cannot go to and fro. */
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
 * @property {number} ownMSLeft is the time that the player has left in this page's own room, or Infinity
 */

/** @param {Call} call */
export const hasDeadline = ({ msLeft }) => Number.isFinite(msLeft);

/** Whether somebody is waiting for the player right now. Other calls are only ever offered. @param {Call} call */
export const isPressing = (call) => call.kind === "match" || hasDeadline(call);

/** @param {Call} call */
export const isLastChance = ({ kind, msLeft }) => msLeft <= (kind === "match" ? LAST_CHANCE_MS.toCome : LAST_CHANCE_MS.toMove);

/** A deadline stays in sight even if its call is dismissed. @param {Call} call */
export const isShown = (call) => !call.isDismissed || hasDeadline(call);

/** Returns what a call has come to. The page rings each time that this changes to anything but "". @param {Call} call */
export function alarmOf(call) {
  if (isLastChance(call)) return "last chance";
  if (call.isDismissed) return "";
  return hasDeadline(call) ? "deadline" : "call";
}

/** @param {Call} call @param {PageStatus} status */
export function isTimeToGo(call, { isHidden, isBusy, ownMSLeft }) {
  if (isHidden) return false;
  if (isLastChance(call)) return call.msLeft + MORE_URGENT_MS < ownMSLeft;
  return isPressing(call) && !call.isDismissed && !isBusy;
}
