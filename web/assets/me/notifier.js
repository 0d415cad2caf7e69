// A service worker that controls no page. It only brings one forward when a notification is tapped.

/**
 * @typedef {{ notification: Notification, waitUntil: (work: Promise<unknown>) => void }} Tap
 * @typedef {{ matchAll: (options: object) => Promise<{ focus: () => Promise<unknown> }[]> }} Pages
 */

addEventListener("notificationclick", (event) => {
  const tap = /** @type {Event & Tap} */ (event);
  const pages = /** @type {Pages} */ (Reflect.get(globalThis, "clients"));
  tap.notification.close();
  tap.waitUntil(pages.matchAll({ type: "window", includeUncontrolled: true }).then(([latest]) => latest?.focus()));
});
