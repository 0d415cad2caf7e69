// The personal screen: who this browser is, and what has happened to them.

import { api } from "../lib/api.js";
import { Feed, pageSocket } from "../lib/feed.js";
import { t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { tabStorage } from "../lib/storage.js";
import { andRedraw, redraw, setBanner, toastError } from "../ui/shell.js";
import { answerCall, callBanner, noteCall, noteNextInEvent } from "./calls.js";
import { challengeBanner, noteChallenge } from "./challenge.js";
import { getsPushes, keepSubscribed } from "./notifications.js";

/** @import { Banner } from "../ui/shell.js" */

/**
 * @typedef {object} Page What a page needs, and how it takes a call.
 * @property {string} [query] asks for more in each frame
 * @property {() => void} [onChange]
 * @property {() => string | undefined} [room] the one that the page is seated in
 * @property {(call: Wire.Call) => boolean} [isBusy] whether to offer a call, rather than follow it
 * @property {() => void} [onAway] is for closing the page's other sockets
 * @property {() => boolean} [isWaitingRoom] whether Back should skip the page after a call
 */

/** @type {Feed<Wire.MeScreen> | null} */
let feed = null;
/** What the page before has left to be said. */
let news = tabStorage.get("news");
tabStorage.set("news", "");

/** It may have a link code, which the page takes out of the address bar. */
const openedAt = location.href;
/** @type {Page} */
let thisPage = {};
/** A tournament's own pages show its announcement in their own place. */
let isAtEvent = false;

const isRemoved = () => Boolean(feed?.latest?.removed);

/** The newest frame, or null. */
export const self = () => (isRemoved() ? null : (feed?.latest ?? null));

/** An arena pairs whoever has a socket open, and pushes go to whoever has none. So a page that nobody sees lets go of its own. */
export const isAway = () => document.hidden && (Boolean(self()?.in_arena) || getsPushes());

/** @param {Page} [page] */
export function followSelf(page = {}) {
  thisPage = page;
  let token = "";
  let wasRemoved = false;
  const ask = () => {
    token = me.token;
    return { query: page.query, token, name_if_new: me.name };
  };
  const letGoIfAway = () => {
    if (!isAway()) return;
    pageSocket().suspend();
    page.onAway?.();
  };
  const update = () => {
    const frame = self();
    if (wasRemoved && !isRemoved()) location.reload();
    wasRemoved = isRemoved();
    if (feed?.connection === "ended") {
      startAfreshIfLost(token);
    } else if (feed && frame) {
      me.player = frame.player;
      if (frame.name && frame.name !== me.name) Object.assign(me, { name: frame.name, hasMadeUpName: false });
      keepSubscribed();
      noteChallenge(frame);
      noteCall(frame, feed.latestAt);
      answerCall(page);
    }
    letGoIfAway();
    page.onChange?.();
    redraw();
  };
  feed = new Feed("me", update, ask);
  document.addEventListener("visibilitychange", letGoIfAway);
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    // Back has brought a page that may be from when this browser was somebody else.
    news = "";
    if (token !== me.token || feed?.connection === "ended") location.reload();
  });
  setBanner(
    () =>
      removalBanner() ??
      callBanner(page) ??
      challengeBanner(self()) ??
      searchBanner(page) ??
      newsBanner() ??
      announcementBanner(),
  );
}

/** Has this page called when a tournament moves on to a play-off, or to a game against its champion. @param {string} tournament */
export function followEvent(tournament) {
  isAtEvent = true;
  const update = () => {
    if (next.latest) noteNextInEvent(next.latest, tournament);
    answerCall(thisPage);
    redraw();
  };
  /** @type {Feed<Wire.NextScreen>} */
  const next = new Feed("next", update, () => ({ query: `tournament=${tournament}` }));
}

/** Somebody who was erased or signed out becomes a newcomer, and is told. @param {string} token */
function startAfreshIfLost(token) {
  const reason = feed?.refusal?.reason;
  if (reason !== "erased" && reason !== "signed_out") return;
  if (me.token === token) me.forget(); // another tab may have done so
  tellOnNextPage(t(`me.lost.${reason}`));
  // Somebody who has only just come, perhaps by an invite, still wants this page.
  if (self()) return location.replace("./");
  history.replaceState(null, "", openedAt);
  location.reload();
}

/** @param {string} text */
export const tellOnNextPage = (text) => tabStorage.set("news", text);

/** @param {Page} page @returns {Banner | null} */
function searchBanner(page) {
  const search = self()?.search;
  if (!search || page.room?.() === search.room) return null;
  const text = t("match.searching", { game: t(`variant.${search.variant}`) });
  return { text, action: t("match.cancel"), onPress: () => api("DELETE", "match").catch(toastError) };
}

/** @returns {Banner | null} */
function newsBanner() {
  const dismiss = () => {
    news = "";
    redraw();
  };
  return news ? { text: news, action: t("app.dismiss"), onPress: dismiss } : null;
}

/** @returns {Banner | null} */
function announcementBanner() {
  const text = self()?.announcement;
  if (!text || isAtEvent || tabStorage.get("announced") === text) return null;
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

/** Gives the server the name that this browser has made up, if it has none. Watching alone stores nothing. */
export async function keepName() {
  const frame = self();
  if (frame && !frame.name) await rename(me.name);
}
