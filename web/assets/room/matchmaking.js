// The wait for a quick match.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { findMatch } from "../lib/match.js";
import { card } from "../ui/controls.js";
import { redraw, toastError } from "../ui/shell.js";
import { callBot } from "./invite.js";

/** @import { Session } from "./session.js" */

const ASK_EVERY_MS = 4000;
const ASKS_BEFORE_BOT = 2;
const ASKS_FOR_PARTNER = 4;

let asks = 0;

/** @param {Session} session */
export function seeksMatch({ mark, state }) {
  return (
    new URLSearchParams(location.search).has("match") && mark && state?.rated && state.game === 1 && state.status === "waiting"
  );
}

/**
 * The server passes over somebody who is offline, if only for a reload, so the page keeps asking.
 * @param {Session} session
 */
export function keepPlaceInQueue(session) {
  let partnerLate = 0;
  setInterval(async () => {
    if (!session.online || !seeksMatch(session)) return;
    asks++;
    redraw();
    partnerLate = session.state?.seats.O && session.state.seats.X ? partnerLate + 1 : 0;
    if (partnerLate > 0 && partnerLate < ASKS_FOR_PARTNER) return;
    if (partnerLate > 0) await session.act({ type: "stand" });
    await findMatch().catch(toastError);
  }, ASK_EVERY_MS);
}

/** @param {Session} session */
export const matchWait = (session) =>
  card(
    t("match.looking"),
    { "data-urgent": true },
    h("p.muted", null, t("match.detail")),
    asks >= ASKS_BEFORE_BOT && callBot(session, t("invite.bot")),
  );
