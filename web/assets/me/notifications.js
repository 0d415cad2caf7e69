// A notification for a call that comes while the page is hidden. Browsers have them on https only.

import { browserStorage } from "../lib/storage.js";

export const canNotify = () => "Notification" in globalThis && "serviceWorker" in navigator;

export const wantsNotifications = () =>
  canNotify() && Notification.permission === "granted" && browserStorage.get("notify") === "yes";

/** Phones show one only through a service worker. */
const register = () => navigator.serviceWorker.register(new URL("notifier.js", import.meta.url)).catch(() => null);

let worker = wantsNotifications() ? register() : null;

/** Reports whether the browser allowed it. @param {boolean} wanted */
export async function setNotifications(wanted) {
  const allowed = !wanted || (await Notification.requestPermission()) === "granted";
  browserStorage.set("notify", wanted && allowed ? "yes" : "");
  if (wantsNotifications()) worker ??= register();
  return allowed;
}

/** @param {string} text */
export async function notify(text) {
  if (!document.hidden || !wantsNotifications()) return;
  worker ??= register();
  const registration = await worker;
  if (registration?.active) await registration.showNotification(text, { tag: "call" }); // one, however many tabs
}
