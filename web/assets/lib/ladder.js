// The ladder of bots: their levels, and which of them the player has beaten without help.

import { t } from "./i18n.js";
import { achieve, achievements } from "./progress.js";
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

/** @param {Rules} game @param {Wire.Level} level */
function winOver({ variant, width, height, k }, level) {
  const size = VARIANTS[variant].sideLimits ? [width, height, k] : [];
  return ["beaten", variant, ...size, levelNumber(level)].join(".");
}

/** @param {Rules} game @param {Wire.Level} level */
export const hasBeaten = (game, level) => achievements().includes(winOver(game, level));

/** @param {Rules} game @param {Wire.Level} level */
export const noteBeaten = (game, level) => achieve(winOver(game, level));

/**
 * The games in which the player has beaten a bot.
 * @returns {Rules[]}
 */
export function gamesClimbed() {
  const games = new Set(achievements().flatMap((name) => /^beaten\.(.+)\.\d$/.exec(name)?.[1] ?? []));
  return [...games].flatMap((game) => {
    const [name = "", ...size] = game.split(".");
    const [width = 0, height = 0, k = 0] = size.map(Number);
    return name in VARIANTS ? [{ variant: /** @type {Wire.Variant} */ (name), width, height, k }] : [];
  });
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
