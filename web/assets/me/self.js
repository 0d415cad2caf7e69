// Follows the "me" screen, which says who this browser's player is and which calls wait for them. A
// page joins in with followSelf, and then gets the banner and is taken to its calls.

import { api } from "../lib/api.js";
import { Feed, pageSocket } from "../lib/feed.js";
import { t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { goInstead } from "../lib/navigation.js";
import { forgetProgress, noteOwner } from "../lib/progress.js";
import { tabStorage } from "../lib/storage.js";
import { andRedraw, redraw, setBanner } from "../ui/shell.js";
import { callBanner } from "./call_banner.js";
import { answerCalls, ownCalls } from "./calls.js";
import { keepSubscribed } from "./notifications.js";
import { endAbandonedSearch } from "./search.js";
import { noteSharedCall, sharedCalls } from "./shared_call.js";

/** @import { Call } from "./calls.js" */
/** @import { Banner } from "../ui/shell.js" */

/**
 * @typedef {object} Page What a page tells {@link followSelf} about itself.
 * @property {string} [query] asks for more in each frame
 * @property {() => void} [onChange] runs after each frame, and when the connection changes
 * @property {() => string | undefined} [room] the code of the room that the page is seated in
 * @property {() => number} [msLeft] how long the player has for their move in that room
 * @property {() => boolean} [isBusy] whether to offer a call, rather than follow it before its last
 *   chance
 * @property {(call: Call) => boolean} [holdsBack] whether a call that can wait gets no banner
 * @property {() => boolean} [outranksPractice] whether the page has a game that calls from practice
 *   games against a bot must not interrupt
 * @property {() => boolean} [showsAnnouncement] whether the page shows announcements itself, and
 *   needs no banner for them
 * @property {() => boolean} [isSeeking] whether the page waits for a quick match
 * @property {() => void} [onAway] closes the page's other sockets (see {@link isAway})
 * @property {() => boolean} [isWaitingRoom] whether Back should skip the page after a call
 */

/**
 * @typedef {object} Personal
 * @property {Feed<Wire.MeScreen> | null} feed is null until {@link followSelf} is called
 * @property {string} token is the token with which `feed` was last asked for
 * @property {boolean} wasRemoved is set if the last frame said that the host has removed the player
 * @property {string} news is a message that the tab's previous page left for this page to show
 * @property {Feed<Wire.NextScreen> | null} sharedFeed has the shared call (see shared_call.js)
 * @property {string} sharedCode names the evening or tournament that `sharedFeed` follows
 * @property {boolean} isPagesOwn is set if the page belongs to that evening or tournament.
 *   Otherwise it is the evening that the player has entered.
 */

/** @type {Personal} */
const personal = {
  feed: null,
  token: "",
  wasRemoved: false,
  news: tabStorage.get("news"),
  sharedFeed: null,
  sharedCode: "",
  isPagesOwn: false,
};
tabStorage.set("news", "");

/** The page's first address. It may have a link code, which the page later takes out. */
const openedAt = location.href;
/** @type {Page} */
const page = {};

const isRemoved = () => Boolean(personal.feed?.latest?.removed);

/**
 * The server's newest frame about this browser's player. It is null before the first frame, and
 * while the player is removed by the host.
 */
export const self = () => (isRemoved() ? null : (personal.feed?.latest ?? null));

/**
 * Whether the page is hidden while its player is in an arena. An arena pairs whoever has a socket
 * open, so such a page closes its sockets.
 */
export const isAway = () => document.hidden && Boolean(self()?.in_arena);

/**
 * Returns the calls (summonses to a game or page) that apply on this page: the player's own, and
 * then the one to everyone at the evening or tournament.
 */
export function currentCalls() {
  const frame = self();
  const own = personal.feed && frame ? ownCalls(frame, personal.feed.latestAt) : [];
  const forEveryone = personal.sharedFeed?.latest ? sharedCalls(personal.sharedFeed.latest) : [];
  // Away from the evening's or tournament's own pages, only a shared call to a game counts.
  return [...own.filter(isForThisPage), ...forEveryone.filter(({ room }) => room || personal.isPagesOwn)];
}

/**
 * Whether a call (a summons to one of the player's rooms) applies on this page. A room's page
 * learns of its own moves from the room, and a call to a quick match applies only on the page that
 * waits for that match.
 * @param {Call} call
 */
function isForThisPage({ kind, room, card }) {
  if (card?.opponent?.bot && !card.tournament && page.outranksPractice?.()) return false;
  if (kind === "move") return room !== page.room?.();
  return card?.detail !== "quick" || Boolean(page.isSeeking?.());
}

/**
 * Subscribes to the server's frames about this browser's player, so that banners and summonses to
 * games reach this page. A page that begins with a lesson calls this again, with its own needs,
 * when the lesson is over.
 * @param {Page} [needs]
 */
export function followSelf(needs = {}) {
  Object.assign(page, needs);
  if (personal.feed) return personal.feed.follow();
  personal.feed = new Feed("me", update, ask);
  endAbandonedSearch();
  document.addEventListener("visibilitychange", () => {
    answer();
    letGoIfAway();
  });
  addEventListener("storage", redraw); // another tab may have dismissed a call
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    endAbandonedSearch();
    // Back has brought a page that may be from when this browser was somebody else.
    personal.news = "";
    if (personal.token !== me.token || personal.feed?.connection === "ended") location.reload();
  });
  setBanner(() => removalBanner() ?? callBanner(currentCalls(), page) ?? newsBanner() ?? announcementBanner());
}

function ask() {
  personal.token = me.token;
  return { query: page.query, token: me.token, name_if_new: me.name, hidden: document.hidden };
}

/**
 * Rings for the games and pages that call the player, and goes to one that is due. It does neither
 * while offline, when the calls may be out of date.
 */
const answer = () => answerCalls(() => (personal.feed?.connection === "online" ? currentCalls() : []), page);

function update() {
  const frame = self();
  if (personal.wasRemoved && !isRemoved()) location.reload();
  personal.wasRemoved = isRemoved();
  if (personal.feed?.connection === "ended") {
    startAfreshIfLost();
  } else if (frame) {
    me.player = frame.player;
    if (frame.name && frame.name !== me.name) Object.assign(me, { name: frame.name, hasMadeUpName: false });
    noteOwner(frame, redraw);
    keepSubscribed();
    if (frame.evening) followSharedCall(frame.evening, false);
    answer();
  }
  letGoIfAway();
  page.onChange?.();
  redraw();
}

function letGoIfAway() {
  if (!isAway()) return;
  pageSocket().suspend();
  page.onAway?.();
}

/**
 * Subscribes to the summons that goes to everyone at an evening or a tournament: to its play-off,
 * its results, or the game against its champion. Once `isPagesOwn` has been true, the page keeps to
 * that code.
 * @param {string} code
 * @param {boolean} isPagesOwn whether the page belongs to that evening or tournament
 */
export function followSharedCall(code, isPagesOwn = true) {
  if (personal.isPagesOwn || (personal.sharedCode === code && !isPagesOwn)) return;
  Object.assign(personal, { sharedCode: code, isPagesOwn });
  if (personal.sharedFeed) return personal.sharedFeed.follow();
  const onChange = () => {
    if (personal.sharedFeed?.latest) noteSharedCall(personal.sharedFeed.latest, personal.sharedCode);
    answer();
    redraw();
  };
  personal.sharedFeed = new Feed("next", onChange, () => ({ query: `tournament=${personal.sharedCode}` }));
}

/**
 * If the player was erased or this device signed out, makes the browser a newcomer, and says so on
 * the next page.
 */
function startAfreshIfLost() {
  const reason = personal.feed?.refusal?.reason;
  if (reason !== "erased" && reason !== "signed_out") return;
  // Another tab may have done this.
  if (me.token === personal.token) {
    me.forget();
    forgetProgress();
  }
  tellOnNextPage(t(`me.lost.${reason}`));
  // Somebody who has only just come, perhaps by an invite, still wants this page.
  if (self()) return goInstead("./");
  history.replaceState(null, "", openedAt);
  location.reload();
}

/** Leaves a message for the banner of the next page that this tab opens. @param {string} text */
export const tellOnNextPage = (text) => tabStorage.set("news", text);

/** @returns {Banner | null} */
function newsBanner() {
  const dismiss = andRedraw(() => {
    personal.news = "";
  });
  return personal.news ? { text: personal.news, action: t("app.dismiss"), onPress: dismiss } : null;
}

/** @returns {Banner | null} */
function announcementBanner() {
  const text = personal.sharedFeed?.latest?.announcement || self()?.announcement;
  if (!text || page.showsAnnouncement?.() || tabStorage.get("announced") === text) return null;
  return { text, action: t("app.dismiss"), onPress: andRedraw(() => tabStorage.set("announced", text)) };
}

/** @returns {Banner | null} */
function removalBanner() {
  if (!isRemoved()) return null;
  return { text: t("error.removed"), action: t("app.retry"), onPress: () => location.reload() };
}

/** @param {string} name */
export async function rename(name) {
  me.hasMadeUpName &&= name === me.name;
  me.name = /** @type {Wire.Identity} */ (await api("PATCH", "me", { name })).name ?? name;
  redraw();
}

/**
 * Gives the server the name that this browser has made up, if the server has no name for the
 * player. Call it before others will see the name: for a mere spectator nothing is stored.
 */
export async function saveMadeUpName() {
  const frame = self();
  if (frame && !frame.name) await rename(me.name);
}
