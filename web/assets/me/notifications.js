// Notifications of a player's calls, for somebody who has asked. Browsers have them on https only.

import { api } from "../lib/api.js";
import { language } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { browserStorage } from "../lib/storage.js";

const PATH = "../screens/push";

export const canNotify = () => "Notification" in globalThis && "serviceWorker" in navigator;

export const wantsNotifications = () =>
  canNotify() && Notification.permission === "granted" && browserStorage.get("notify") === "yes";

/** Whether the server can reach this browser while it shows no page. */
const getsPushes = () => wantsNotifications() && browserStorage.get("subscribed") !== "";

async function worker() {
  await navigator.serviceWorker.register(new URL("notifier.js", document.baseURI));
  return navigator.serviceWorker.ready;
}

/** The outcome of this page's look at the subscription, once that has begun. @type {Promise<boolean> | null} */
let subscribing = null;

/** Makes sure that the server has a subscription for this browser, once for each page. It reports whether there is one. */
export function keepSubscribed() {
  if (!wantsNotifications()) return Promise.resolve(false);
  subscribing ??= subscribe().then(
    () => true,
    () => {
      browserStorage.set("subscribed", ""); // the next page tries again
      return false;
    },
  );
  return subscribing;
}

/** It subscribes afresh each day, as either side may have dropped the subscription, and for a new player, language or key. */
async function subscribe() {
  /** @type {string} */
  const applicationServerKey = await api("GET", PATH);
  const stamp = `${new Date().toDateString()} ${me.player} ${language()} ${applicationServerKey}`;
  if (browserStorage.get("subscribed") === stamp) return;
  const { pushManager } = await worker();
  // A browser refuses to subscribe while it holds a subscription for another key.
  const held = await pushManager.getSubscription();
  if (held && base64URL(held.options.applicationServerKey) !== applicationServerKey) await held.unsubscribe();
  const { endpoint, keys } = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey })).toJSON();
  await api("POST", PATH, { endpoint, keys, language: language() });
  browserStorage.set("subscribed", stamp);
}

/** @param {ArrayBuffer | null} bytes */
const base64URL = (bytes) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes ?? [])))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

/** Returns what to tell the player, if it did not work. @param {boolean} wanted */
export async function setNotifications(wanted) {
  const allowed = wanted && (await Notification.requestPermission()) === "granted";
  browserStorage.set("notify", allowed ? "yes" : "");
  browserStorage.set("subscribed", "");
  subscribing = null;
  if (!wanted) return api("DELETE", PATH).then(() => null);
  if (!allowed) return "me.notifyRefused";
  return (await keepSubscribed()) ? null : "me.notifyOnlyOpen";
}

/** It is for a page that is open but hidden, in a browser that the server cannot push to. @param {string} text */
export async function notify(text) {
  if (!document.hidden || !wantsNotifications() || getsPushes()) return;
  const options = { tag: "call", renotify: true }; // one, however many tabs
  await (await worker()).showNotification(text, options);
}
