// The ladder of bots: their levels, and which of them this browser has beaten without help.

import { t } from "./i18n.js";
import { browserStorage } from "./storage.js";
import { LADDER, VARIANTS } from "./variants.js";

/** @typedef {{ variant: Wire.Variant, width: number, height: number, k: number }} Rules */

const HELPED_GAMES_KEPT = 20;

/**
 * A bot level's number, from 1. The level may be a name, such as "easy", or a number.
 * @param {Wire.Level} level
 */
export const levelNumber = (level) => LADDER.indexOf(level) + 1 || Number(level);

/**
 * The bot levels that differ from one another under a game's rules, from the weakest up.
 * @param {Rules} game
 */
export function levelsOf({ variant, width, height }) {
  const isClassic = VARIANTS[variant].sideLimits && width === 3 && height === 3;
  return VARIANTS[isClassic ? "classic" : variant].levels ?? LADDER;
}

/**
 * Rounds a bot level down to one that a game offers (see levelsOf).
 * @param {Rules} game
 * @param {Wire.Level} level
 */
export const levelIn = (game, level) =>
  levelsOf(game)
    .filter((other) => levelNumber(other) <= levelNumber(level))
    .pop() ?? "easy";

/** @param {Rules} game */
const keyOf = ({ variant, width, height, k }) =>
  `beaten.${variant}${VARIANTS[variant].sideLimits ? `.${width}.${height}.${k}` : ""}`;

/** @param {Rules} game @param {Wire.Level} level */
export const hasBeaten = (game, level) => browserStorage.get(keyOf(game)).includes(String(levelNumber(level)));

/** @param {Rules} game @param {Wire.Level} level */
export function noteBeaten(game, level) {
  if (!hasBeaten(game, level)) browserStorage.set(keyOf(game), browserStorage.get(keyOf(game)) + levelNumber(level));
}

/**
 * The bot level above the strongest that the player has beaten, or "hard" if none is above it.
 * @param {Rules} game
 */
export function nextLevel(game) {
  const levels = levelsOf(game);
  return levels[levels.map((level) => hasBeaten(game, level)).lastIndexOf(true) + 1] ?? "hard";
}

/** @param {string} id of a game */
export const wasHelped = (id) => browserStorage.get("helped").includes(id);

/**
 * Records that a game had a hint, a takeback or a change of bot, so that a win does not count.
 * @param {string} id of a game
 */
export function noteHelp(id) {
  if (!wasHelped(id))
    browserStorage.set("helped", [id, ...browserStorage.get("helped").split(" ")].slice(0, HELPED_GAMES_KEPT).join(" "));
}

/**
 * @param {"level" | "bot"} form the word alone, or the bot's whole name
 * @param {Wire.Level} level
 */
export const nameOfLevel = (form, level) => t(/** @type {import("./i18n.js").Key} */ (`${form}.${levelNumber(level)}`));
