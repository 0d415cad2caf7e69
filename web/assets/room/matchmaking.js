// The wait for a quick match.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { findMatch } from "../lib/match.js";
import { card } from "../ui/controls.js";
import { redraw, toastError } from "../ui/shell.js";
import { callBot } from "./invite.js";

/** @import { Session } from "./session.js" */

const BOT_AFTER_MS = 8000;

let botOffered = false;
let queued = true;

const cameForMatch = new URLSearchParams(location.search).has("match");
if (cameForMatch) {
  setTimeout(() => {
    botOffered = true;
    redraw();
  }, BOT_AFTER_MS);
}

/** @param {Session} session */
export function seeksMatch({ mark, state }) {
  return cameForMatch && mark && state?.rated && state.game === 1 && !state.result && !(state.seats.O && state.seats.X);
}

/**
 * The server passes over somebody who is offline, so a phone that wakes asks again.
 * @param {Session} session
 */
export function keepPlaceInQueue(session) {
  const waiting = Boolean(session.online && seeksMatch(session));
  if (waiting && !queued) findMatch().catch(toastError);
  if (session.state) queued = waiting;
}

/** @param {Session} session */
export const matchWait = (session) =>
  card(
    t("match.looking"),
    { "data-urgent": true },
    h("p.muted", null, t("match.detail")),
    botOffered && callBot(session, t("invite.bot")),
  );
