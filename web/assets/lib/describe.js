// Words for games, shared by every page that shows one.

import { isKey, personName, phrase, t } from "./i18n.js";
import { VARIANTS } from "./variants.js";

/**
 * @param {Wire.Player | Wire.Seat | null} who
 * @param {Wire.Mark} mark
 * @param {boolean} shared whether one device plays both sides
 */
export function nameOf(who, mark, shared) {
  if (!who || shared) return t("seat.side", { mark });
  if (who.crowd) return t("crowd.name");
  return who.bot ? who.name.replace(/^\w+ bot\b/, t(`bot.${who.bot}`)) : personName(who.name);
}

/** @param {Record<Wire.Mark, Wire.Player | Wire.Seat | null>} seats */
export function namesOf({ O, X }) {
  const shared = O !== null && O.player === X?.player;
  return { O: nameOf(O, "O", shared), X: nameOf(X, "X", shared) };
}

/** @param {Record<Wire.Mark, Wire.Player | Wire.Seat | null>} seats */
export const hasCrowd = ({ O, X }) => Boolean(O?.crowd || X?.crowd);

/** @param {Wire.Mark} mark @returns {Wire.Mark} */
export const otherMark = (mark) => (mark === "O" ? "X" : "O");

/** @param {Wire.Result | null} result @param {Record<Wire.Mark, string>} names */
export function outcomeOf(result, names) {
  if (!result) return [t("result.unfinished")];
  if (result.reason === "aborted") return [t("result.aborted")];
  return result.winner ? phrase("result.wins", { name: names[result.winner] }) : [t("result.draw")];
}

/**
 * @param {Wire.Result} result
 * @param {Record<Wire.Mark, string>} names
 * @param {{ variant: Wire.Variant, k: number }} game
 */
export function reasonOf(result, names, { variant, k }) {
  const values = { name: names[otherMark(result.winner ?? "O")], k };
  if (result.missed) return phrase(`reason.${result.winner ? "missed" : "nobody"}.${result.missed}`, values);
  const variantsOwn = `reason.${result.reason}.${variant}`;
  return phrase(isKey(variantsOwn) ? variantsOwn : `reason.${result.reason}`, values);
}

/** @param {number} cell @param {number} width */
export const placeOf = (cell, width) => t("board.place", { row: Math.floor(cell / width) + 1, column: (cell % width) + 1 });

/** @param {{ variant: Wire.Variant, width: number, height: number, k: number }} game */
export const rulesOf = ({ variant, width, height, k }) => t(`rules.${variant}`, { width, height, k });

/** A game's size as options take it. @param {{ variant: Wire.Variant, width: number, height: number, k: number }} game */
export const sizeOf = ({ variant, width, height, k }) => (VARIANTS[variant].sideLimits ? { width, height, k } : null);

/** @param {number} ms */
export const durationOf = (ms) => (ms % 60_000 ? t("clock.seconds", { n: ms / 1000 }) : t("clock.minutes", { n: ms / 60_000 }));

/** @param {Wire.TimeControl | null | undefined} clock */
export function clockName(clock) {
  if (!clock) return t("clock.none");
  return durationOf(clock.initial_ms) + (clock.increment_ms ? ` + ${durationOf(clock.increment_ms)}` : "");
}

/** @param {{ name: string, format: Wire.Format, play_off_of?: string }} tournament */
export function titleOf({ name, format, play_off_of }) {
  if (!play_off_of) return name || t(`format.${format}`);
  return name ? `${name} · ${t("playOff.title")}` : t("playOff.title");
}
