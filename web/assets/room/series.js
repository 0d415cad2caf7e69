// A room that holds a tournament's match.

import { h } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { phrase, t } from "../lib/i18n.js";
import { redraw } from "../ui/shell.js";
import { notice } from "./notices.js";

/** @import { Session } from "./session.js" */

const LINGER_MS = 4000;

/** @type {Feed<Wire.PlaceScreen> | null} */
let feed = null;
let leaving = 0;

/** @param {Session} session @param {Wire.State} state */
export function followTournament(session, { tournament, room }) {
  if (!tournament || feed) return;
  const path = () => `tournaments/${tournament}/place?player=${session.identity.player}&room=${room}`;
  feed = new Feed(path, () => {
    const place = feed?.latest;
    // A call leads to the next match. Until there is one, there is time to see how this one ended.
    if (place?.mine?.room) {
      clearTimeout(leaving);
      leaving = 0;
    } else if (place && session.mark && !leaving) {
      leaving = setTimeout(() => location.replace(`t/${tournament}`), LINGER_MS);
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
function seriesNews({ status, game }) {
  const { match, paused } = feed?.latest ?? {};
  if (match?.decided) {
    const name = match.winner !== undefined && match.names[match.winner];
    return [name ? phrase("series.won", { name }) : t("series.noWinner"), " ", t(`decided.${match.decided}`)];
  }
  if (status === "waiting") return t("series.waiting");
  if (status === "finished" && match) return t(paused ? "series.paused" : "series.next");
  return game > 2 ? t("series.tieBreak", { n: game - 2 }) : t("series.game", { n: game });
}
