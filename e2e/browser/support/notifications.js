// Chromium forgets a notification if it is asked for the list while that notification is on its way
// to the screen. So a test waits until showNotification has finished, and asks only then.

import { until } from "../../support/processes.js";

/** Does something that makes a page or a service worker show a notification, and returns that. */
export async function notificationAfter(scope, cause) {
  await scope.evaluate(() => {
    const { prototype } = ServiceWorkerRegistration;
    const show = prototype.showNotification;
    globalThis.shownBy = null;
    prototype.showNotification = async function (...what) {
      await show.apply(this, what);
      prototype.showNotification = show;
      globalThis.shownBy = this;
    };
  });
  await cause();
  await until(() => scope.evaluate(() => globalThis.shownBy !== null), "a notification");
  return scope.evaluate(async () => {
    const { title, data, renotify } = (await globalThis.shownBy.getNotifications()).at(-1);
    return { title, url: data, renotify };
  });
}
