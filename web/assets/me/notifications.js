// System notifications of a player's calls, for a player who has turned them on. Browsers allow
// notifications on https only.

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

/**
 * The result of {@link keepSubscribed} on this page, or null before its first try.
 * @type {Promise<boolean> | null}
 */
let subscribing = null;

/**
 * Makes sure, once for each page, that the server has a push subscription for this browser.
 * Resolves to whether it has.
 */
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

/**
 * Subscribes to pushes, and gives the server the subscription. That is done afresh each day, as
 * either side may have dropped it, and for a new player, language or server key.
 */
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

/**
 * Turns notifications on or off. Returns the key of a message for the player if that did not fully
 * work, and otherwise null.
 * @param {boolean} wanted
 */
export async function setNotifications(wanted) {
  const allowed = wanted && (await Notification.requestPermission()) === "granted";
  browserStorage.set("notify", allowed ? "yes" : "");
  browserStorage.set("subscribed", "");
  subscribing = null;
  if (!wanted) return api("DELETE", PATH).then(() => null);
  if (!allowed) return "me.notifyRefused";
  return (await keepSubscribed()) ? null : "me.notifyOnlyOpen";
}

/**
 * Shows a notification from a page that is open but hidden. It does nothing if the server can push
 * to this browser.
 * @param {string} text
 */
export async function notify(text) {
  if (!document.hidden || !wantsNotifications() || getsPushes()) return;
  // The tag makes several tabs show one notification.
  const options = { tag: "call", renotify: true };
  await (await worker()).showNotification(text, options);
}
