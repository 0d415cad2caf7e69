// A service worker that caches nothing. It shows a push, and opens its page when that is tapped.

/**
 * @typedef {Event & { waitUntil: (work: Promise<unknown>) => void }} ExtendableEvent
 * @typedef {{ url: string, focus: () => Promise<unknown> }} Tab
 * @typedef {{ matchAll: (options: object) => Promise<Tab[]>, openWindow: (url: string) => Promise<unknown> }} Tabs
 */

const worker = /** @type {ServiceWorkerRegistration} */ (Reflect.get(globalThis, "registration"));
const tabs = /** @type {Tabs} */ (Reflect.get(globalThis, "clients"));

addEventListener("push", (event) => {
  const push = /** @type {ExtendableEvent & { data: { json: () => { text: string, room: string, path: string } } }} */ (event);
  const { text, room, path } = push.data.json();
  // One for each room. A later one is silent unless it asks to ring again.
  const options = { tag: room, renotify: true, data: new URL(path, worker.scope).href };
  push.waitUntil(worker.showNotification(text, options));
});

/** @param {string | null} url is null for one that a page has shown */
async function bringForward(url) {
  const open = await tabs.matchAll({ type: "window", includeUncontrolled: true });
  const there = open.find((tab) => !url || tab.url.startsWith(url));
  await (there ? there.focus() : tabs.openWindow(url ?? worker.scope));
}

addEventListener("notificationclick", (event) => {
  const tap = /** @type {ExtendableEvent & { notification: Notification }} */ (event);
  tap.notification.close();
  tap.waitUntil(bringForward(tap.notification.data));
});
