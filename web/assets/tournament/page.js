// What a tournament's page and an evening's page share: following the viewer, and the heading.

import { h, userText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { followSelf, followSharedCall } from "../me/self.js";
import { termsOfTournament } from "./about.js";
import { arenaClock } from "./arena.js";
import { tablesFeed } from "./results.js";

/** @import { Child } from "../lib/dom.js" */

/** @typedef {import("../lib/feed.js").Feed<Wire.PlaceScreen | Wire.EveningScreen>} PageFeed */

/**
 * The viewer's player id, as last sent in the page's subscriptions to the server. On a first visit
 * it starts as "".
 */
export let viewer = me.player;

/**
 * Subscribes the page to summonses: to the viewer's own games, and to where the tournament or
 * evening goes next. The page's feeds subscribe again whenever the viewer's id changes.
 * @param {PageFeed} feed
 * @param {string} code of the tournament or evening
 */
export function followViewer(feed, code) {
  function onChange() {
    if (viewer === me.player) return;
    viewer = me.player;
    feed.follow();
    tablesFeed.follow();
  }
  followSelf({ onChange, isWaitingRoom: () => true, showsAnnouncement: () => true });
  followSharedCall(code);
}

/**
 * The page's title, the tournament's terms and progress, and an arena's clock.
 * @param {PageFeed} feed
 * @param {Wire.PlaceScreen} place
 * @param {{ title: string, progress: string, terms?: string, link?: Child }} words
 */
export function heading({ latestAt, connection }, place, { title, progress, terms = termsOfTournament(place), link }) {
  const isOffline = connection === "offline" || tablesFeed.connection === "offline";
  const timeLeft = arenaClock({ latest: place, latestAt, connection }, place.paused);
  return h(
    ".heading",
    null,
    h("h1", null, userText(title)),
    h("p.muted", null, terms, link && [" · ", link]),
    h("p", { "aria-live": "polite" }, h("b", null, isOffline ? t("room.offline") : progress)),
    timeLeft && h("p.time-left", null, t("arena.timeLeft"), timeLeft),
  );
}
