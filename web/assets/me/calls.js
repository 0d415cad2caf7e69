// A call is anything that waits for a player, such as a match or a move. This module rings for
// calls, and takes the player to them. following.js has the rules for when.

import { api } from "../lib/api.js";
import { pageSubject } from "../lib/links.js";
import { goInstead, goTo } from "../lib/navigation.js";
import { play } from "../lib/sound.js";
import { textOfCall } from "./call_words.js";
import { dismiss, isDismissed } from "./dismissed.js";
import { alarmOf, isPressing, isShown, isTimeToGo, RING_MS, SETTLE_MS } from "./following.js";
import { notify } from "./notifications.js";

/** @import { Page } from "./self.js" */

/**
 * @typedef {object} Destination
 * @property {string} id
 * @property {string} room is "" for a shared call to a tournament's page
 * @property {string} path is the page to go to
 * @property {string} text
 * @property {() => void} dismiss
 * @property {Wire.CallCard} [card] is set for one of the player's own calls
 *
 * @typedef {Destination & import("./following.js").Call} Call
 */

/**
 * How long a page waits before it asks the server again whether to take its player to a room, after
 * finding that they have the room open on another screen, or that the server is out of reach.
 */
const ASK_AGAIN_MS = 3000;

/**
 * What this page has already rung for, so that it rings only once for each. An entry is the id of a
 * call (a summons to a game or page) and its urgency, from {@link alarmOf}.
 * @type {Set<string>}
 */
const rung = new Set();
/**
 * When the page may next take its player to a game or page that calls them: never before `any`, and
 * before `free` only if their time is nearly up. `free` is pushed back while the player is busy.
 * Both are times by performance.now().
 */
const notBefore = { any: 0, free: 0 };
let isWatching = false;

// Back may restore a page that has left for a call, which must then follow calls again.
addEventListener("pageshow", () => Object.assign(notBefore, { any: 0 }));

/**
 * Returns a frame's calls (what waits for the player, such as a match or a move), with their
 * deadlines counted down to now.
 * @param {Wire.MeScreen} frame
 * @param {number} arrivedAt by performance.now()
 * @returns {Call[]}
 */
export const ownCalls = ({ calls = [] }, arrivedAt) =>
  calls.map((card) => ({
    id: card.id,
    kind: card.kind,
    room: card.room,
    path: `r/${card.room}`,
    text: textOfCall(card),
    msLeft: card.due_ms ? card.due_ms - (performance.now() - arrivedAt) : Number.POSITIVE_INFINITY,
    isDismissed: isDismissed(card),
    dismiss: () => dismiss(card),
    card,
  }));

/**
 * Whether the page is already seated in the room that the player is called to.
 * @param {Call} call
 * @param {Page} page
 */
const isAt = ({ room }, page) => room !== "" && page.room?.() === room;

/**
 * Whether the page may show a banner that calls the player to another game or page.
 * @param {Call} call
 * @param {Page} page
 */
export const isOffered = (call, page) => !isAt(call, page) && isShown(call) && (isPressing(call) || !page.holdsBack?.(call));

/** Whether the player has typed into the focused field, or has a dialog open. */
function isTyping() {
  // The answer to a dialog, such as a transfer code, may be what brought the call.
  if (document.querySelector("dialog[open] [aria-busy=true]")) return false;
  const field = document.activeElement;
  const hasText =
    field instanceof HTMLInputElement && field.type === "text" && !field.readOnly && field.value !== field.defaultValue;
  return hasText || document.querySelector("dialog[open]") !== null;
}

/** @param {string} text */
export function ring(text) {
  play("notice");
  if ("vibrate" in navigator) navigator.vibrate([200, 100, 200]);
  notify(text);
}

/**
 * Rings once if any call (a summons to a game or page) is new, or has become more urgent.
 * @param {Call[]} calls
 * @param {Page} page
 */
function ringForNews(calls, page) {
  const alarm = (/** @type {Call} */ call) => `${call.id} ${alarmOf(call)}`;
  const news = calls.filter((call) => alarmOf(call) && !rung.has(alarm(call)));
  for (const call of news) rung.add(alarm(call));
  // A player who is busy on a visible page is rung only for a call that has a banner.
  const heard = news.find((call) => document.hidden || isOffered(call, page) || !(isAt(call, page) || page.isBusy?.()));
  if (!heard) return;
  ring(heard.text);
  notBefore.any = Math.max(notBefore.any, performance.now() + RING_MS);
}

/** Goes to the page that the player is called to. @param {Call} call @param {Page} page */
export function go({ path }, page) {
  notBefore.any = Number.POSITIVE_INFINITY;
  if (page.isWaitingRoom?.()) goInstead(path);
  else goTo(path);
}

/**
 * Returns the call (a summons to a game or page) that the page should follow at once, if any.
 * @param {Call[]} calls
 * @param {Page} page
 */
function callToFollow(calls, page) {
  const now = performance.now();
  if (now < notBefore.any) return undefined;
  if (page.isBusy?.() || isTyping()) notBefore.free = now + SETTLE_MS;
  const status = {
    isHidden: document.hidden,
    isBusy: now < notBefore.free,
    ownMSLeft: page.msLeft?.() ?? Number.POSITIVE_INFINITY,
  };
  return calls.find((call) => !isAt(call, page) && isTimeToGo(call, status));
}

/**
 * Asks the server whether the player still has to be taken to a call's room, as they may have it
 * open on another screen. The answer also proves the network, without which leaving would end on
 * the browser's error page.
 * @param {Call} call
 */
async function isNeeded({ room, card }) {
  /** @type {string[] | undefined} */
  const inSight = await Promise.race([api("GET", "../screens/in-sight").catch(() => undefined), pause(ASK_AGAIN_MS)]);
  if (!inSight) return false;
  // The screen that has the room in sight may be this page, as a spectator.
  return !card || !inSight.includes(room) || pageSubject().toUpperCase() === room;
}

/** @param {number} ms @returns {Promise<undefined>} */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {() => Call[]} currentCalls @param {Page} page */
async function followIfDue(currentCalls, page) {
  const [call, askedAt] = [callToFollow(currentCalls(), page), performance.now()];
  if (!call) return;
  if (!(await isNeeded(call))) notBefore.any = Math.max(notBefore.any, askedAt + ASK_AGAIN_MS);
  else if (callToFollow(currentCalls(), page)?.id === call.id) go(call, page);
}

/**
 * Acts on the current calls (summonses to a game or page): dismisses those for the room on the
 * screen, rings for new ones, and follows one that is due. It keeps checking while a call is
 * pressing, as many things can make it time to go: a game ends, a chat line is sent, a phone is
 * unlocked, a deadline draws near.
 * @param {() => Call[]} currentCalls
 * @param {Page} page
 */
export async function answerCalls(currentCalls, page) {
  for (const call of currentCalls()) if (isAt(call, page) && !document.hidden) call.dismiss();
  ringForNews(currentCalls(), page);
  if (isWatching) return;
  isWatching = true;
  while (currentCalls().some((call) => isPressing(call) && isShown(call) && !isAt(call, page))) {
    await pause(RING_MS);
    ringForNews(currentCalls(), page);
    await followIfDue(currentCalls, page);
  }
  isWatching = false;
}
