// A quick match's room: the wait for an opponent, and the rating afterwards. The server keeps the
// queue.

import { api } from "../lib/api.js";
import { movesMade, otherMark, personName, sizeOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { phrase, t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { askForMatch } from "../lib/match.js";
import { goInstead } from "../lib/navigation.js";
import { wasJustSentTo } from "../me/search.js";
import { self } from "../me/self.js";
import { button, card } from "../ui/controls.js";
import { redraw, toastError } from "../ui/shell.js";
import { callBotButtons } from "./invite.js";
import { notice } from "./notices.js";
import { page } from "./page.js";

/** @import { Session } from "./session.js" */

const OFFER_BOT_AFTER_MS = 8000;

/** Whether this player is waiting for a quick match to begin. @param {Session} session */
export const seeksMatch = ({ mark, state }) =>
  Boolean(mark && state?.quick && state.rated && state.game === 1 && movesMade(state) === 0 && state.status === "waiting");

/**
 * Asks for another quick match with this game's rules and clock, and goes to its room.
 * @param {Wire.State} state
 */
async function askForAnother({ game_id }) {
  /** @type {Wire.Game} */
  const game = await api("GET", `games/${game_id}`);
  goInstead(await askForMatch({ variant: game.variant, ...sizeOf(game), clock: game.clock ?? undefined }));
}

/**
 * Searches again if a quick match's seat was lost, and starts the timer that offers a bot.
 * @param {Session} session
 * @param {Wire.State} state the first that the page receives
 */
export function arriveAtMatch(session, state) {
  // This player came too late, and their seat has gone to somebody else.
  if (wasJustSentTo(state.room) && !session.holdsSeat) askForAnother(state).catch(toastError);
  setTimeout(() => {
    page.offersBot = true;
    redraw();
  }, OFFER_BOT_AFTER_MS);
}

/** @param {Session} session @param {Wire.State} state */
export function matchWaitCard(session, { seats }) {
  const partner = session.mark && seats[otherMark(session.mark)];
  const urgent = { "data-urgent": true };
  if (partner) return card(t("match.found"), urgent, h("p.muted", null, phrase("match.coming", { name: personName(partner) })));
  const cancel = () => api("DELETE", "match").then(() => goInstead("./"), toastError);
  return card(
    t("match.looking"),
    urgent,
    h("p.muted", null, t("match.detail")),
    button(t("match.cancel"), cancel, { once: true }),
    page.offersBot && callBotButtons(session, t("invite.bot")),
  );
}

/** @param {Wire.State} state */
export const newOpponentButton = (state) =>
  button(t("match.another"), () => askForAnother(state).catch(toastError), {
    icon: "bolt",
    once: true,
    props: { key: "another" },
  });

/**
 * This player's new rating and its change, or null until the game on the board is rated.
 * @param {Wire.State} state
 */
export function ratingAfter({ game_id }) {
  const change = self()?.rating;
  if (change?.game_id !== game_id) return null;
  const points = change.after - change.before;
  return { rating: change.after, change: points < 0 ? `−${-points}` : `+${points}` };
}

/** @param {Session} session @param {Wire.State} state */
export function ratingNotice(session, state) {
  const { rated, result, seats } = state;
  if (!rated || !result || !session.mark || seats[session.mark]?.newcomer || session.identity !== me) return null;
  if (movesMade(state) < 2 || result.reason === "settled" || result.reason === "removed")
    return notice("rating", t("rating.unchanged"));
  const after = ratingAfter(state);
  return after && notice("rating", t("rating.changed", after));
}
