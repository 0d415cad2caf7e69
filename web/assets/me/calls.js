// Takes a player to the room in which somebody waits for them, or offers to.

import { t } from "../lib/i18n.js";
import { pageSubject } from "../lib/links.js";
import { play } from "../lib/sound.js";
import { tabStorage } from "../lib/storage.js";
import { clock } from "../ui/clock.js";
import { follow, NO_MEMORY, RING_MS } from "./following.js";
import { notify } from "./notifications.js";

/** @import { Feed } from "../lib/feed.js" */
/** @import { Page } from "./self.js" */

// Only the room's own page can tell that a call was followed: a reload or a timer may have led elsewhere first.
if (tabStorage.get("following").startsWith(`${pageSubject()} `)) tabStorage.set("called", tabStorage.get("following"));
tabStorage.set("following", "");

let memory = NO_MEMORY;
let isLooking = false;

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
  memory = { ...memory, setOutFor: key };
  tabStorage.set("following", key);
  if (page.isWaitingRoom?.()) location.replace(`r/${call.room}`);
  else location.assign(`r/${call.room}`);
}

/** @param {Feed<Wire.MeScreen>} feed @param {Page} page */
function look({ latest }, page) {
  if (!latest?.call) return "stay";
  const { call } = latest;
  const step = follow(
    { ...memory, arrivedAt: tabStorage.get("called") }, // another page of this tab may have been there since
    {
      call: keyOf(latest),
      isThere: page.room?.() === call.room,
      isBusy: page.isBusy?.(call) || isTyping(),
      isHidden: document.hidden,
      now: performance.now(),
    },
  );
  memory = step.memory;
  tabStorage.set("called", memory.arrivedAt);
  if (step.ring) ring(textOf(call));
  return step.next;
}

/**
 * It keeps looking, as no one event tells that a player is free: a game ends, a line is sent, a phone is unlocked.
 * @param {Feed<Wire.MeScreen>} feed
 * @param {Page} page
 */
export async function answerCall(feed, page) {
  if (look(feed, page) === "stay" || isLooking) return;
  isLooking = true;
  do {
    await new Promise((resolve) => setTimeout(resolve, RING_MS));
    const mayGo = look(feed, page) === "go" && (await serverAnswers(feed)) && look(feed, page) === "go";
    if (mayGo && feed.latest?.call) go(feed.latest.call, keyOf(feed.latest), page);
  } while (look(feed, page) !== "stay");
  isLooking = false;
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
