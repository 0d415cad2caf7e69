// How a tab follows a call: to each game until it has been there, so that a player who then leaves on purpose is not dragged back.

/** Long enough for the sound, which leaving the page would cut off. */
export const RING_MS = 300;
/** Long enough to see how a game ended, or to begin another line. */
export const SETTLE_MS = 2000;

/**
 * @typedef {object} Memory Each call is known by its room and game.
 * @property {string} noticed the call that was last seen
 * @property {number} noticedAt
 * @property {string} setOutFor
 * @property {string} arrivedAt
 * @property {number} freeAt is some time after the player was last seen to be busy
 *
 * @typedef {object} Sight What the page is like just now.
 * @property {string} call is "" if there is none
 * @property {boolean} isThere
 * @property {boolean} isBusy with a game, a dialog or a line of text
 * @property {boolean} isHidden
 * @property {number} now
 *
 * @typedef {{ memory: Memory, ring: boolean, next: "stay" | "look again" | "go" }} Step
 */

/** @type {Memory} */
export const NO_MEMORY = { noticed: "", noticedAt: 0, setOutFor: "", arrivedAt: "", freeAt: 0 };

/** @param {Memory} memory @param {Sight} sight @returns {Step} */
export function follow(memory, { call, isThere, isBusy, isHidden, now }) {
  if (!call || call === memory.arrivedAt) return { memory, ring: false, next: "stay" };
  const isNew = call !== memory.noticed;
  if (isThere) return { memory: { ...memory, noticed: call, arrivedAt: call }, ring: isNew && isHidden, next: "stay" };
  if (isNew) return { memory: { ...memory, noticed: call, noticedAt: now }, ring: true, next: "look again" };
  if (call === memory.setOutFor) return { memory, ring: false, next: "stay" };
  if (now < memory.noticedAt + RING_MS) return { memory, ring: false, next: "look again" }; // a page that is loading looks busy
  if (isBusy) return { memory: { ...memory, freeAt: now + SETTLE_MS }, ring: false, next: "look again" };
  return { memory, ring: false, next: isHidden || now < memory.freeAt ? "look again" : "go" };
}
