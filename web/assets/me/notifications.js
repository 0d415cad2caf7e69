// Notifications of a move, a challenge or a match, for somebody who has asked. Browsers have them on https only.

import { api } from "../lib/api.js";
import { language } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { browserStorage } from "../lib/storage.js";

const PATH = "../screens/push";

export const canNotify = () => "Notification" in globalThis && "serviceWorker" in navigator;

export const wantsNotifications = () =>
  canNotify() && Notification.permission === "granted" && browserStorage.get("notify") === "yes";

/** Whether the server can reach this browser while it shows no page. */
export const getsPushes = () => wantsNotifications() && browserStorage.get("subscribed") !== "";

async function worker() {
  await navigator.serviceWorker.register(new URL("notifier.js", document.baseURI));
  return navigator.serviceWorker.ready;
}

let isSubscribing = false;

/** Once a day, and for each new player or language, as either side may have dropped the last. It reports whether there is one. */
export async function keepSubscribed() {
  const stamp = `${new Date().toDateString()} ${me.player} ${language()}`;
  if (!wantsNotifications() || isSubscribing || browserStorage.get("subscribed") === stamp) return getsPushes();
  isSubscribing = true;
  try {
    /** @type {string} */
    const applicationServerKey = await api("GET", PATH);
    const subscription = await (await worker()).pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
    const { endpoint, keys } = subscription.toJSON();
    await api("POST", PATH, { endpoint, keys, language: language() });
    browserStorage.set("subscribed", stamp);
    isSubscribing = false;
  } catch {
    browserStorage.set("subscribed", ""); // the next page tries again
  }
  return getsPushes();
}

/** Returns what to tell the player, if it did not work. @param {boolean} wanted */
export async function setNotifications(wanted) {
  const allowed = wanted && (await Notification.requestPermission()) === "granted";
  browserStorage.set("notify", allowed ? "yes" : "");
  browserStorage.set("subscribed", "");
  isSubscribing = false;
  if (!wanted) return api("DELETE", PATH).then(() => null);
  if (!allowed) return "me.notifyRefused";
  return (await keepSubscribed()) ? null : "me.notifyOnlyOpen";
}

/** It is for a page that is open but hidden. @param {string} text */
export async function notify(text) {
  if (!document.hidden || !wantsNotifications()) return;
  const options = { tag: "call", renotify: true }; // one, however many tabs
  await (await worker()).showNotification(text, options);
}
