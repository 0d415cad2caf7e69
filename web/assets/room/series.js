// A room that holds a tournament's match.

import { h } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { phrase, t } from "../lib/i18n.js";
import { goToMatch, openMatchOf } from "../tournament/travel.js";
import { redraw } from "../ui/shell.js";
import { notice } from "./notices.js";

/** @import { Session } from "./session.js" */

const LINGER_MS = 4000;

/** @type {Feed<Wire.Tournament> | null} */
let feed = null;
let leaving = 0;

/** @param {Session} session @param {Wire.State} state */
export function followTournament(session, { tournament, room }) {
  // Somebody who watches another match between rounds must be fetched too.
  if (!tournament || feed) return;
  feed = new Feed(`tournaments/${tournament}/ws`, () => {
    const latest = feed?.latest;
    const { player } = session.identity;
    if (latest && openMatchOf(latest, player)?.room !== room) {
      // The next match will not wait, but otherwise there is time to see how this one ended.
      if (goToMatch(latest, player)) clearTimeout(leaving);
      else if (session.mark) leaving ||= setTimeout(() => location.replace(`t/${tournament}`), LINGER_MS);
    }
    redraw();
  });
}

/** @param {Wire.State} state */
export function seriesNotice(state) {
  if (!state.tournament) return null;
  const back = h("a.button", { href: `t/${state.tournament}` }, t("series.back"));
  return notice("series", seriesNews(state), back);
}

/** @param {Wire.State} state */
function seriesNews({ room, status, game }) {
  const tournament = feed?.latest;
  const match = tournament?.matches.find((match) => match.room === room);
  if (match?.decided) {
    const name = tournament?.standings.find(({ player }) => player === match.winner)?.name;
    return [name ? phrase("series.won", { name }) : t("series.noWinner"), " ", t(`decided.${match.decided}`)];
  }
  if (status === "waiting") return t("series.waiting");
  if (status === "finished" && match) return t(tournament?.paused ? "series.paused" : "series.next");
  return game > 2 ? t("series.tieBreak", { n: game - 2 }) : t("series.game", { n: game });
}
