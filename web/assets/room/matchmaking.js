// The wait for a quick match.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { askForMatch, wasJustSentTo, wayTo } from "../lib/match.js";
import { card } from "../ui/controls.js";
import { redraw, toastError } from "../ui/shell.js";
import { callBot } from "./invite.js";

/** @import { Session } from "./session.js" */

const OFFER_BOT_AFTER_MS = 8000;
const RETRY_MS = 4000;
/** The server keeps a place for 10 s for somebody who is on their way. */
const SURELY_IN_TIME_MS = 5000;

/** Whether the server is known to have this room in its queue. */
let queued = false;
let arrived = false;
let offerBot = false;

const cameToMatch = () => new URLSearchParams(location.search).has("match");

/** @param {Session} session */
export function seeksMatch({ mark, state }) {
  return cameToMatch() && mark && state?.rated && state.game === 1 && state.status === "waiting";
}

/** @param {Session} session */
const waitsAlone = (session) => session.online && seeksMatch(session) && !(session.state?.seats.O && session.state.seats.X);

/**
 * The server passes over somebody who is offline, if only for a reload, and gives up on a partner who does not come.
 * Somebody else may be waiting by then, so after either the page asks once more.
 * @param {Session} session
 */
export function keepPlaceInQueue(session) {
  if (!cameToMatch() || !session.state) return;
  if (!arrived) arrive(session, session.state);
  if (!waitsAlone(session)) {
    queued = false;
  } else if (!queued) {
    queued = true;
    askAgain(session);
  }
}

/** @param {Session} session @param {Wire.State} state */
function arrive(session, { room }) {
  arrived = true;
  const justSent = wasJustSentTo(room);
  queued = justSent && performance.now() < SURELY_IN_TIME_MS;
  // This is the partner who came too late, and the seat has gone to somebody else.
  if (justSent && !session.mark) askForMatch().then((other) => location.replace(wayTo(other)), toastError);
  setTimeout(() => {
    offerBot = true;
    redraw();
  }, OFFER_BOT_AFTER_MS);
}

/** @param {Session} session */
async function askAgain(session) {
  try {
    const room = await askForMatch();
    if (room !== session.state?.room && waitsAlone(session)) location.replace(wayTo(room));
  } catch (error) {
    toastError(error);
    setTimeout(() => {
      queued = false;
      keepPlaceInQueue(session);
    }, RETRY_MS);
  }
}

/** @param {Session} session */
export const matchWait = (session) =>
  card(
    t("match.looking"),
    { "data-urgent": true },
    h("p.muted", null, t("match.detail")),
    offerBot && callBot(session, t("invite.bot")),
  );
