// Rings for a player's calls, and takes them there. following.js decides when.

import { api } from "../lib/api.js";
import { pageSubject } from "../lib/links.js";
import { play } from "../lib/sound.js";
import { textOfCall } from "./call_words.js";
import { dismiss, isDismissed } from "./dismissed.js";
import { alarmOf, isPressing, isShown, isTimeToGo, RING_MS, SETTLE_MS } from "./following.js";
import { notify } from "./notifications.js";

/** @import { Page } from "./self.js" */

/**
 * @typedef {object} Destination
 * @property {string} id
 * @property {string} room is "" for an event's call to a tournament
 * @property {string} path
 * @property {string} text
 * @property {() => void} dismiss
 * @property {Wire.CallCard} [card] is set for one of the player's own calls
 *
 * @typedef {Destination & import("./following.js").Call} Call
 */

/** How long a page stays after finding that the player is in the call's room on another screen, or that the server is out of reach. */
const ASK_AGAIN_MS = 3000;

/** The alarms that have rung on this page, each as a call's id and what it had come to. @type {Set<string>} */
const rung = new Set();
/** The page sets out no sooner than these, by performance.now(). A last chance does not wait for `free`. */
const notBefore = { any: 0, free: 0 };
let isWatching = false;

// Back may bring the page again after it has set out.
addEventListener("pageshow", () => Object.assign(notBefore, { any: 0 }));

/** @param {Wire.MeScreen} frame @param {number} arrivedAt by performance.now() @returns {Call[]} */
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

/** @param {Call} call @param {Page} page */
const isAt = ({ room }, page) => room !== "" && page.room?.() === room;

/** Whether a page has a banner for a call. @param {Call} call @param {Page} page */
export const isOffered = (call, page) => !isAt(call, page) && isShown(call) && (isPressing(call) || !page.holdsBack?.(call));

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

/** @param {Call[]} calls @param {Page} page */
function ringForNews(calls, page) {
  const alarm = (/** @type {Call} */ call) => `${call.id} ${alarmOf(call)}`;
  const news = calls.filter((call) => alarmOf(call) && !rung.has(alarm(call)));
  for (const call of news) rung.add(alarm(call));
  // Somebody who is busy is not rung for what has no banner.
  const heard = news.find((call) => document.hidden || isOffered(call, page) || !(isAt(call, page) || page.isBusy?.()));
  if (!heard) return;
  ring(heard.text);
  notBefore.any = Math.max(notBefore.any, performance.now() + RING_MS);
}

/** @param {Call} call @param {Page} page */
export function go({ path }, page) {
  notBefore.any = Number.POSITIVE_INFINITY;
  if (page.isWaitingRoom?.()) location.replace(path);
  else location.assign(path);
}

/** Returns the call to set out for now, if there is one. @param {Call[]} calls @param {Page} page */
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
 * Asks the server whether the player is still needed in a room. That also proves the network,
 * without which the page would end on the browser's error page.
 * @param {Call} call
 */
async function isNeeded({ room, card }) {
  /** @type {string[] | undefined} */
  const inSight = await Promise.race([api("GET", "../screens/in-sight").catch(() => undefined), pause(ASK_AGAIN_MS)]);
  if (!inSight) return false;
  return !card || !inSight.includes(room) || pageSubject().toUpperCase() === room; // this page may be watching it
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
 * Takes in the calls as they are now. It keeps looking while one is pressing, as no one event
 * tells that it is time to go: a game ends, a line is sent, a phone is unlocked, a deadline draws near.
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
