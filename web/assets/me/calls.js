// Takes a player to where they are called, or offers to. following.js decides when.

import { pageSocket } from "../lib/feed.js";
import { t } from "../lib/i18n.js";
import { pageSubject } from "../lib/links.js";
import { play } from "../lib/sound.js";
import { tabStorage } from "../lib/storage.js";
import { clock } from "../ui/clock.js";
import { redraw } from "../ui/shell.js";
import { follow, NO_MEMORY, RING_MS } from "./following.js";
import { notify } from "./notifications.js";

/** @import { Page } from "./self.js" */

/**
 * @typedef {object} Call
 * @property {string} key begins with the code of the room or tournament that it leads to
 * @property {Wire.Call} to
 * @property {string} path
 * @property {import("../lib/i18n.js").Key} text
 * @property {import("../ui/clock.js").Reading} [timeLeft]
 */

// Only the room's own page can tell that a call was followed: a reload or a timer may have led elsewhere first.
if (tabStorage.get("following").startsWith(`${pageSubject()} `)) tabStorage.set("called", tabStorage.get("following"));
tabStorage.set("following", "");

/** The player's own call comes before the one for everyone who is at an event. @type {Call | null} */
let own = null;
/** @type {Call | null} */
let inEvent = null;
let memory = NO_MEMORY;
let isLooking = false;

const currentCall = () => own ?? inEvent;

/** @param {Wire.MeScreen} frame @param {number} arrivedAt */
export function noteCall({ call, call_game, call_due_ms: ms }, arrivedAt) {
  const isOwn = call && !call.from; // a challenge is only ever offered
  if (own && !isOwn) forget(own.key);
  own = isOwn
    ? {
        key: `${call.room} ${call_game}`,
        to: call,
        path: `r/${call.room}`,
        text: call.tournament ? "call.match" : "call.quick",
        timeLeft: ms ? { ms, runningSince: arrivedAt } : undefined,
      }
    : null;
}

/** The same seat may be held for them again, which is then a new call. @param {string} key */
function forget(key) {
  for (const name of ["called", "dismissed"]) if (tabStorage.get(name) === key) tabStorage.set(name, "");
  memory = { ...NO_MEMORY, freeAt: memory.freeAt };
}

/**
 * An event calls a tab to each place once. Whoever opens old results may stay, unless the evening is still on.
 * @param {Wire.NextScreen} frame
 * @param {string} tournament the event's, which this page belongs to
 */
export function noteNextInEvent({ call, to_results, event, is_on }, tournament) {
  const code = call?.room || call?.tournament || "";
  const key = `${code} ${to_results ? "results" : "next"}`;
  const passed = `passed.${event}`;
  const isThere = code === pageSubject().toUpperCase() || (code === tournament.toUpperCase() && !to_results);
  if (!call || isThere || !(is_on || tabStorage.get(passed))) tabStorage.set(passed, key);
  if (call?.room) tabStorage.set("event", `${code} ${tournament}`);
  if (!call || tabStorage.get(passed) === key) inEvent = null;
  else if (call.room) inEvent = { key, to: call, path: `r/${code}?back`, text: "call.crowd" };
  else inEvent = { key, to: call, path: `t/${code}`, text: to_results ? "call.results" : "call.playOff" };
}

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

/** @param {Call} call @param {Page} page */
function go({ key, path }, page) {
  memory = { ...memory, setOutFor: key };
  tabStorage.set("following", key);
  if (page.isWaitingRoom?.()) location.replace(path);
  else location.assign(path);
}

/** @param {Call} call @param {Page} page */
const isAt = ({ to }, page) => Boolean(to.room) && page.room?.() === to.room;

/** A call counts as followed if another tab is in its room. room/tabs.js answers. @param {Call} call */
function askOtherTabs({ key, to }) {
  if (!globalThis.BroadcastChannel || !to.room) return;
  const tabs = new BroadcastChannel(`tttd.room.${to.room}`);
  tabs.onmessage = ({ data }) => data === "here" && tabStorage.set("called", key);
  tabs.postMessage("anyone?");
  setTimeout(() => tabs.close(), RING_MS);
}

/** @param {Page} page */
function look(page) {
  const call = currentCall();
  if (!call) return "stay";
  const step = follow(
    { ...memory, arrivedAt: tabStorage.get("called") }, // another page of this tab may have been there since
    {
      call: call.key,
      isThere: isAt(call, page),
      isBusy: page.isBusy?.(call.to) || isTyping(),
      isHidden: document.hidden,
      now: performance.now(),
    },
  );
  memory = step.memory;
  tabStorage.set("called", memory.arrivedAt);
  if (step.ring) ring(t(call.text));
  if (step.ring && step.next !== "stay") askOtherTabs(call);
  return step.next;
}

/** It keeps looking, as no one event tells that a player is free: a game ends, a line is sent, a phone is unlocked. @param {Page} page */
export async function answerCall(page) {
  if (look(page) === "stay" || isLooking) return;
  isLooking = true;
  do {
    await new Promise((resolve) => setTimeout(resolve, RING_MS));
    const mayGo = look(page) === "go" && (await serverAnswers()) && look(page) === "go";
    const call = currentCall();
    if (mayGo && call) go(call, page);
  } while (look(page) !== "stay");
  isLooking = false;
}

/** Setting out with no network would end on the browser's error page, and a socket that has slept can look open. */
async function serverAnswers() {
  if (pageSocket().connection !== "online") return false;
  try {
    await pageSocket().send({ type: "ping" });
    return true;
  } catch {
    return false;
  }
}

/** @param {Call} call */
function dismiss({ key }) {
  tabStorage.set("called", key);
  tabStorage.set("dismissed", key);
  redraw();
}

/** @param {Page} page @returns {import("../ui/shell.js").Banner | null} */
export function callBanner(page) {
  const call = currentCall();
  if (!call || isAt(call, page) || tabStorage.get("dismissed") === call.key) return null;
  return {
    text: t(call.text),
    countdown: call.timeLeft && clock(call.timeLeft),
    action: t("call.go"),
    onPress: () => go(call, page),
    onDismiss: () => dismiss(call),
    urgent: true,
  };
}
