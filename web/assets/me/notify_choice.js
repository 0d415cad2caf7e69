// Asking for notifications, on the player's own page and where a game waits for a friend.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, checkbox } from "../ui/controls.js";
import { redraw, toast, toastError } from "../ui/shell.js";
import { canNotify, setNotifications, wantsNotifications } from "./notifications.js";

/** @param {boolean} wanted */
async function choose(wanted) {
  redraw();
  try {
    const problem = await setNotifications(wanted);
    if (problem) toast(t(problem));
  } catch (error) {
    toastError(error);
  }
  redraw();
}

/**
 * Whether this is Safari on an iPhone, which has `navigator.standalone`, and has notifications only
 * in an app on the Home Screen.
 */
const needsHomeScreen = () => Reflect.get(navigator, "standalone") === false && isSecureContext;

export const notifyChoice = () =>
  canNotify()
    ? checkbox(t("me.notify"), wantsNotifications(), choose)
    : needsHomeScreen() && h("p.muted", null, t("me.notifyOnPhone"));

export const notifyButton = () =>
  canNotify() && !wantsNotifications() && button(t("me.notifyShort"), () => choose(true), { once: true });
