// Takes a player to the room in which somebody waits for them, or offers to.

import { t } from "../lib/i18n.js";
import { pageSubject } from "../lib/links.js";
import { play } from "../lib/sound.js";
import { tabStorage } from "../lib/storage.js";
import { clock } from "../ui/clock.js";
import { notify } from "./notifications.js";

/** @import { Feed } from "../lib/feed.js" */
/** @import { Page } from "./self.js" */

/** Long enough for the sound, which leaving the page would cut off. */
const RING_MS = 300;
/** Long enough to see how a game ended, or to begin another line. */
const SETTLE_MS = 2000;

let rungFor = "";
let waitingFor = "";
let setOutFor = "";

// Only the room's own page can tell that a call was followed: a reload or a timer may have led elsewhere first.
if (tabStorage.get("following").startsWith(`${pageSubject()} `)) tabStorage.set("called", tabStorage.get("following"));
tabStorage.set("following", "");

/** @param {Wire.MeScreen} frame */
const keyOf = ({ call, call_game }) => `${call?.room} ${call_game}`;

/** @param {Wire.Call} call */
const textOf = (call) => t(call.tournament ? "call.match" : "call.quick");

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

/** @param {Wire.Call} call @param {string} key @param {Page} page */
function go(call, key, page) {
  setOutFor = key;
  tabStorage.set("following", key);
  if (page.isWaitingRoom?.()) location.replace(`r/${call.room}`);
  else location.assign(`r/${call.room}`);
}

/**
 * A tab follows the call to each game until it has been there, so that a player who then leaves on purpose is not dragged back.
 * @param {Feed<Wire.MeScreen>} feed
 * @param {Page} page
 */
export function answerCall(feed, page) {
  const frame = feed.latest;
  if (!frame?.call) return;
  const key = keyOf(frame);
  if (tabStorage.get("called") === key) return;
  const isThere = page.room?.() === frame.call.room;
  if (rungFor !== key && (!isThere || document.hidden)) ring(textOf(frame.call));
  rungFor = key;
  if (isThere) tabStorage.set("called", key);
  else if (waitingFor !== key) goWhenFree(frame.call, key, feed, page);
}

/**
 * It keeps looking, as no one event tells that a player is free: a game ends, a line is sent, a phone is unlocked.
 * @param {Wire.Call} call @param {string} key @param {Feed<Wire.MeScreen>} feed @param {Page} page
 */
async function goWhenFree(call, key, feed, page) {
  const stands = () => feed.latest && keyOf(feed.latest) === key && setOutFor !== key && tabStorage.get("called") !== key;
  let freeAt = 0;
  const isFree = () => {
    if (page.isBusy?.(call) || isTyping()) freeAt = performance.now() + SETTLE_MS;
    return !document.hidden && performance.now() >= freeAt;
  };
  waitingFor = key;
  while (stands()) {
    await new Promise((resolve) => setTimeout(resolve, RING_MS));
    if (page.room?.() === call.room) tabStorage.set("called", key);
    else if (isFree() && (await serverAnswers(feed)) && isFree() && stands()) go(call, key, page);
  }
  if (waitingFor === key) waitingFor = "";
}

/**
 * Setting out with no network would end on the browser's error page, and a socket that has slept can look open.
 * @param {Feed<Wire.MeScreen>} feed
 */
async function serverAnswers({ socket }) {
  if (socket.connection !== "online") return false;
  try {
    await socket.send({ type: "ping" });
    return true;
  } catch {
    return false;
  }
}

/** @param {Feed<Wire.MeScreen> | null} feed @param {Page} page @returns {import("../ui/shell.js").Banner | null} */
export function callBanner(feed, page) {
  const frame = feed?.latest;
  if (!feed || !frame?.call || page.room?.() === frame.call.room) return null;
  const { call, call_due_ms: ms } = frame;
  const countdown = ms ? clock({ ms, runningSince: feed.latestAt }) : null;
  return { text: textOf(call), countdown, action: t("call.go"), onPress: () => go(call, keyOf(frame), page), urgent: true };
}
