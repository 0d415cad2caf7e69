// Takes a player to the room in which somebody waits for them, or offers to.

import { t } from "../lib/i18n.js";
import { pageSubject } from "../lib/links.js";
import { play } from "../lib/sound.js";
import { tabStorage } from "../lib/storage.js";
import { notify } from "./notifications.js";

/** @import { Page } from "./self.js" */

/** Long enough for the sound, which leaving the page would cut off. */
const RING_MS = 300;

let rungFor = "";
let setOutFor = "";
/** @type {() => void} */
let whenSeen = () => {};
document.addEventListener("visibilitychange", () => document.hidden || whenSeen());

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
  tabStorage.set("following", key);
  if (page.isWaitingRoom?.()) location.replace(`r/${call.room}`);
  else location.assign(`r/${call.room}`);
}

/**
 * A tab follows the call to each game until it has been there, so that a player who then leaves on purpose is not dragged back.
 * @param {Wire.MeScreen} frame
 * @param {Page} page
 */
export function answerCall(frame, page) {
  whenSeen = () => {};
  const { call } = frame;
  const key = keyOf(frame);
  if (!call || tabStorage.get("called") === key) return;
  const isThere = page.room?.() === call.room;
  if (rungFor !== key && (!isThere || document.hidden)) {
    ring(textOf(call));
  }
  rungFor = key;

  const setOut = () => {
    if (setOutFor === key || page.isBusy?.() || isTyping()) return;
    setOutFor = key;
    setTimeout(() => go(call, key, page), RING_MS);
  };
  if (isThere) tabStorage.set("called", key);
  else if (document.hidden) whenSeen = setOut;
  else setOut();
}

/** @param {Wire.MeScreen | null} frame @param {Page} page @returns {import("../ui/shell.js").Banner | null} */
export function callBanner(frame, page) {
  const call = frame?.call;
  if (!call || page.room?.() === call.room) return null;
  return { text: textOf(call), action: t("call.go"), onPress: () => go(call, keyOf(frame), page), urgent: true };
}
