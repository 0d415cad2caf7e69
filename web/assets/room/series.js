// The parts of a room's page for a tournament's match, which is a series of games.

import { personName, rulesOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { phrase, t } from "../lib/i18n.js";
import { eveningOfPage } from "../lib/links.js";
import { goInstead } from "../lib/navigation.js";
import { followSharedCall, self } from "../me/self.js";
import { arenaClock, arenaNews, restButton, streakSign } from "../tournament/arena.js";
import { ruleCard } from "../tournament/rule_card.js";
import { announcement, showTeamColour } from "../tournament/teams.js";
import { gameInMatch } from "../tournament/words.js";
import { clock } from "../ui/clock.js";
import { redraw } from "../ui/shell.js";
import { notice } from "./notices.js";
import { clearTimer, page, setTimer } from "./page.js";

/** @import { Session } from "./session.js" */

/** How long a player sees the end of their match before going back to the tournament's page. */
const LINGER_MS = 4000;

/**
 * The viewer's own place if they are in a running arena, or else undefined.
 * @param {Wire.PlaceScreen} place
 */
const inArena = ({ format, status, mine }) => (format === "arena" && status === "running" && !mine?.withdrawn ? mine : undefined);

/**
 * Starts to follow the room's tournament, if it has one. A player with no match to play is soon
 * sent back to the tournament's page.
 * @param {Session} session
 * @param {Wire.State} state
 */
export function followTournament(session, { tournament, room }) {
  if (!tournament || page.placeFeed) return;
  followSharedCall(tournament);
  const update = () => {
    const place = page.placeFeed?.latest;
    // The tournament has been deleted while this page followed it, and its own page says so.
    if (place && page.placeFeed?.connection === "ended") goInstead(`t/${tournament}`);
    showTeamColour(place);
    // An arena's player stays here, looking at the result, until a call leads to the next match.
    const nextIsNear = place?.left_ms && inArena(place) && !place.mine?.resting && !place.paused;
    if (place?.mine?.room || nextIsNear) {
      clearTimer("leave");
    } else if (place && session.mark && !page.timers.has("leave")) {
      setTimer("leave", LINGER_MS, () => goInstead(`t/${tournament}`));
    }
    redraw();
  };
  const request = () => ({ query: `tournament=${tournament}&player=${session.identity.player}&room=${room}` });
  page.placeFeed = new Feed("place", update, request);
}

export const tournamentAnnouncement = () => announcement(page.placeFeed?.latest);

export const isArenaGame = () => page.placeFeed?.latest?.format === "arena";

/** The player's rank and streak and the arena's clock, for the header, which is always in sight. */
export function arenaSign() {
  const feed = page.placeFeed;
  const place = feed?.latest;
  const mine = place && inArena(place);
  if (!feed || !place || !mine) return null;
  const rank = h("span", null, t("arena.rank", { rank: mine.rank ?? 0 }));
  return h(".arena-sign", null, rank, streakSign(mine.streak), arenaClock(feed, place.paused));
}

/**
 * Announces a game that the player is about to meet: an arena's new one, or that of a tie-break. It
 * waits for the end of their game, so that it never takes their time.
 * @param {Wire.State} state
 */
export function nextRule({ result, game, variant }) {
  const place = page.placeFeed?.latest;
  if (!result || !place) return null;
  const { tie_break, match, games_per_match } = place;
  if (tie_break && tie_break !== variant && game === games_per_match && isLevelAfter(game, match))
    return ruleCard({ variant: tie_break }, t("mix.tieBreak"));
  const mine = inArena(place);
  return place.left_ms && mine?.faces_new_game && !mine.room ? ruleCard(place.options) : null;
}

/** @param {number} games @param {Wire.MatchCard | undefined} match */
const isLevelAfter = (games, match) => match?.games === games && !match.decided;

/**
 * A link back to the guest's evening, for a room that is in no tournament, such as a warm-up or the
 * game against the champion.
 */
function backToEveningNotice() {
  const code = eveningOfPage() || self()?.evening;
  return code ? notice("series", null, h("a.button", { href: `t/${code}` }, t("evening.back"))) : null;
}

/** @param {Session} session @param {Wire.State} state */
export function seriesNotice(session, state) {
  if (!state.tournament) return backToEveningNotice();
  const back = h("a.button", { href: `t/${state.tournament}` }, t(eveningOfPage() ? "evening.back" : "series.back"));
  const place = page.placeFeed?.latest;
  if (!place) return notice("series", null, back);
  const mine = inArena(place);
  if (!mine || state.status === "waiting") return notice("series", seriesNews(place, state), back);
  const points = t("arena.points", { n: mine.points ?? 0 });
  // For somebody who came too late to be shown the rule.
  if (!state.result && place.variants)
    return notice("series", [h("b", null, t(`variant.${state.variant}`)), " · ", rulesOf(state)]);
  if (!state.result || mine.room) return notice("series", points, back);
  return notice("series", `${points} ${arenaNews(place, mine)}`, restButton(place, mine, session.identity), back);
}

/** @param {Wire.PlaceScreen} place @param {Wire.State} state */
function seriesNews({ format, match, paused, games_per_match, status: progress }, { status, game }) {
  if (match?.is_leading_in) return t("picks.leadIn");
  if (status === "waiting") return paused ? t("series.paused") : [t("series.waiting"), arrivalCountdown()];
  if (format === "arena") return t(progress === "finished" ? "arena.over" : "arena.game");
  if (match?.decided) {
    const winner = match.players[match.winner ?? -1];
    return [
      winner ? phrase("series.won", { name: personName(winner) }) : t("series.noWinner"),
      " ",
      t(`decided.${match.decided}`),
    ];
  }
  if (status === "finished" && match) return t(paused ? "series.paused" : "series.next");
  return [match?.bronze && `${t("round.bronze")} · `, gameInMatch(game, games_per_match)];
}

/** Counts down the time that the players have to come to the match. */
function arrivalCountdown() {
  const feed = page.placeFeed;
  const ms = feed?.connection === "online" && feed.latest?.due_ms;
  return feed && ms ? [` ${t("series.timeToCome")} `, clock({ ms, runningSince: feed.latestAt })] : null;
}
