// The days of the daily puzzle, as the player's own calendar has them.

import { h } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { progress } from "../lib/progress.js";

const WEEKS_SHOWN = 4;

/** @param {number} days from today, which may be negative @returns {string} such as "2027-01-31" */
export function dateIn(days) {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + days)).toISOString().slice(0, 10);
}

/** @param {string} date @param {Intl.DateTimeFormatOptions} style */
export const formatDate = (date, style) => new Date(date).toLocaleDateString(language(), { ...style, timeZone: "UTC" });

/** @param {string} date */
export const triesOn = (date) => progress().puzzles.find((tried) => tried.date === date);

/** The days in a row. A streak stands until the end of the day after its last puzzle. */
export function streak() {
  const { streak: days, streak_until = "" } = progress();
  return streak_until >= dateIn(-1) ? days : 0;
}

export const streakInWords = () => (streak() > 0 ? t("daily.streak", { n: streak() }) : "");

/** @param {Wire.Puzzle} puzzle */
export const taskOf = ({ variant, win_in }) => t("daily.task", { game: t(`variant.${variant}`), n: win_in });

/**
 * Links to the puzzles of the last few weeks, from Monday to Sunday.
 * @param {string} [shown] the date of the puzzle on the page
 */
export function calendar(shown) {
  const sinceMonday = (new Date().getDay() + 6) % 7;
  const dates = Array.from({ length: 7 * WEEKS_SHOWN }, (_, n) => dateIn(n - sinceMonday - 7 * (WEEKS_SHOWN - 1)));
  /** @param {string} date */
  function day(date) {
    const number = Number(date.slice(-2));
    if (date > dateIn(0)) return h("span", { key: date, "aria-hidden": true }, number);
    const isSolved = Boolean(triesOn(date)?.is_solved);
    const label = [formatDate(date, { dateStyle: "full" }), isSolved && t("daily.isSolved")].filter(Boolean).join(t("app.comma"));
    const props = { key: date, href: `puzzle?date=${date}`, "aria-label": label, "aria-current": date === shown && "date" };
    return h("a", { ...props, "data-solved": isSolved }, isSolved ? "✓" : number);
  }
  const weekdays = dates.slice(0, 7).map((date) => h("small", { "aria-hidden": true }, formatDate(date, { weekday: "narrow" })));
  return h("nav.calendar", { "aria-label": t("daily.earlier") }, weekdays, dates.map(day));
}
