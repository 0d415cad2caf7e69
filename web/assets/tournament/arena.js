// An arena's clock, streaks and rest button, for its page, its rooms and the wall.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { clock } from "../ui/clock.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { toastError } from "../ui/shell.js";

const WINS_TO_DOUBLE = 2;

/**
 * A clock of the time in which an arena still pairs players. It is null once that time is up, and
 * while offline, as the server's clock may have stopped.
 * @param {{ latest: { left_ms?: number } | null, latestAt: number, connection:
 *   import("../lib/socket.js").Connection }} feed
 * @param {boolean} paused
 */
export function arenaClock({ latest, latestAt, connection }, paused) {
  if (!latest?.left_ms || connection !== "online") return null;
  return clock({ ms: latest.left_ms, runningSince: paused ? null : latestAt });
}

/** @param {number} [n] wins in a row */
export const streakSign = (n = 0) =>
  n > 0 &&
  h("span.streak", { role: "img", "aria-label": t("arena.streak", { n }), "data-doubles": n >= WINS_TO_DOUBLE }, icon("bolt"), n);

/**
 * The line that tells an entrant between games what happens next.
 * @param {Wire.PlaceScreen} place
 * @param {Wire.OwnPlace} mine
 */
export function arenaNews({ paused, left_ms, duration_ms = 0 }, { resting, streak = 0 }) {
  if (left_ms === 0) return t("arena.lastGames");
  if (resting) return t("arena.resting");
  if (left_ms && left_ms > duration_ms) return t("evening.getReady");
  if (paused) return t("series.paused");
  return t(streak >= WINS_TO_DOUBLE ? "arena.nextDoubles" : "arena.next");
}

/**
 * @param {Wire.PlaceScreen} place
 * @param {Wire.OwnPlace} mine
 * @param {import("../lib/identity.js").Identity} who
 */
export function restButton({ tournament, left_ms }, { resting = false }, who) {
  if (!left_ms) return null;
  const path = `tournaments/${tournament}/players/${who.player}/rest`;
  const change = () => api("POST", path, { resting: !resting }, who.token).catch(toastError);
  return button(t(resting ? "arena.playOn" : "arena.rest"), change, { kind: resting ? "primary" : "", once: true });
}
