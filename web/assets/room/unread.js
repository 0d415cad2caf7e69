// The button in the header for lines of chat that arrived while the chat was off the screen.

import { h, userText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button } from "../ui/controls.js";
import { redraw } from "../ui/shell.js";
import { page } from "./page.js";

/** @import { Session } from "./session.js" */

const lines = () => document.querySelector(".chat .lines");

function chatIsInSight() {
  const bottom = lines()?.getBoundingClientRect().bottom ?? 0;
  return bottom > 0 && bottom <= innerHeight;
}

addEventListener("scroll", () => {
  if (page.unread.length === 0 || !chatIsInSight()) return;
  page.unread = [];
  redraw();
});

/** @param {Session} session @param {Wire.Chat} line */
export function noteUnread(session, line) {
  if (line.earlier || line.player === session.identity.player || !lines() || chatIsInSight()) return;
  page.unread = [...page.unread.slice(-98), line];
}

/** @param {Session} session */
export function unreadSign(session) {
  const shown = page.unread.filter((line) => !session.speakers.get(line.player)?.hidden);
  const latest = shown.at(-1);
  if (!latest || !lines()) return null;
  const read = () => {
    page.unread = [];
    lines()?.scrollIntoView({ block: "center" });
    /** @type {HTMLElement | null} */ (lines())?.focus({ preventScroll: true });
    redraw();
  };
  const label = [
    h("b", { "aria-hidden": true }, shown.length),
    h("span.unseen", null, t("chat.unread", { n: shown.length })),
    h("span", null, userText(latest.text)),
  ];
  return button(label, read, { icon: "chat", kind: "unread" });
}
