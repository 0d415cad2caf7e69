// A service worker that shows each push as a notification, and opens the push's page when the
// notification is tapped. It caches nothing.

/**
 * @typedef {Event & { waitUntil: (work: Promise<unknown>) => void }} ExtendableEvent
 * @typedef {{ url: string, focus: () => Promise<unknown> }} Tab
 *
 * @typedef {object} Tabs
 * @property {(options: object) => Promise<Tab[]>} matchAll
 * @property {(url: string) => Promise<unknown>} openWindow
 */

const worker = /** @type {ServiceWorkerRegistration} */ (Reflect.get(globalThis, "registration"));
const tabs = /** @type {Tabs} */ (Reflect.get(globalThis, "clients"));

addEventListener("push", (event) => {
  const push = /** @type {ExtendableEvent & { data: { json: () => { text: string, room: string, path: string } } }} */ (event);
  const { text, room, path } = push.data.json();
  // The tag keeps one notification for each room. Without renotify, a later one would be silent.
  const options = { tag: room, renotify: true, data: new URL(path, worker.scope).href };
  push.waitUntil(worker.showNotification(text, options));
});

/**
 * Focuses a tab that is at the address, or else opens one.
 * @param {string | null} url is null for a notification that a page has shown: any tab will do
 */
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
