// Tabs of one browser share a token, so a second tab is the same player. Most people first try the
// game with two tabs, so the page explains this and offers the other side.

import { otherMark } from "../lib/describe.js";
import { t } from "../lib/i18n.js";
import { me, otherMe } from "../lib/identity.js";
import { button } from "../ui/controls.js";
import { andRedraw } from "../ui/shell.js";
import { notice } from "./notices.js";
import { page } from "./page.js";

/** @import { Session } from "./session.js" */

/**
 * Asks the browser's other tabs whether one has a seat in this room, and answers them in turn. The
 * server cannot tell a second tab from a socket that a reload left behind.
 * @param {Session} session
 * @param {string} code
 */
export function lookForOtherTabs(session, code) {
  if (!globalThis.BroadcastChannel) return;
  const tabs = new BroadcastChannel(`tttd.room.${code}`);
  tabs.onmessage = andRedraw((/** @type {MessageEvent} */ { data }) => {
    if (data === "anyone?" && session.mark && session.identity === me) tabs.postMessage("here");
    if (data === "here" && asking) page.isSecondTab = true;
    asking = false;
  });
  let asking = true;
  tabs.postMessage("anyone?");
}

/** @param {Session} session @param {Wire.State} state */
export function secondTabNotice(session, state) {
  if (!page.isSecondTab || !session.mark || session.identity !== me) return null;
  const opponent = state.seats[otherMark(session.mark)];
  const canTakeOtherSide = !state.rated && (!opponent || opponent.player === otherMe.player);
  const dismiss = andRedraw(() => {
    page.isSecondTab = false;
  });
  return notice(
    "tab",
    t("room.secondTab"),
    canTakeOtherSide && button(t("action.otherSide"), () => session.playOtherSide(), { kind: "primary" }),
    button(t("app.dismiss"), dismiss),
  );
}
