// Words for games and players, and small facts about them, shared by every page that shows a game.

import { isKey, language, phrase, t } from "./i18n.js";
import { nameOfLevel } from "./ladder.js";
import { hasStones, sideName } from "./sides.js";
import { VARIANTS } from "./variants.js";

/** @import { Sided } from "./sides.js" */

/** @typedef {Pick<Wire.Player, "name" | "face" | "gone" | "bot" | "crowd" | "program">} Somebody */

/**
 * A player's name as shown. Names that the server gives (the crowd, bots, and removed or erased
 * players) are translated, and keep any number at their end.
 * @param {Somebody} who
 */
export function personName({ name, gone, bot, crowd }) {
  if (crowd) return t("crowd.name");
  if (gone) return t(`name.${gone}`) + (/ \d+$/.exec(name) ?? "");
  return bot ? name.replace(/^\w+ bot\b/, nameOfLevel("bot", bot)) : name;
}

/**
 * A player's name, or the name of their side if there is no player.
 * @param {Somebody | null} who
 * @param {Wire.Mark} mark
 * @param {Sided} game
 */
export function nameOf(who, mark, game) {
  if (who) return personName(who);
  return hasStones(game) ? sideName(mark, game) : t("seat.side", { mark });
}

/**
 * The names of a game's players. On a shared device they are those of the sides.
 * @param {Sided} game
 * @param {Record<Wire.Mark, Wire.Player | Wire.Seat | null>} seats
 */
export function namesIn(game, { O, X }) {
  const isShared = O !== null && O.player === X?.player;
  return { O: nameOf(isShared ? null : O, "O", game), X: nameOf(isShared ? null : X, "X", game) };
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
  if (result.fault) return phrase(`reason.fault.${result.fault}`, values);
  const variantsOwn = `reason.${result.reason}.${variant}`;
  return phrase(isKey(variantsOwn) ? variantsOwn : `reason.${result.reason}`, values);
}

/**
 * Whether a board is big enough for its cells to be named by coordinates, such as "h8".
 * @param {{ width: number, height: number }} game
 */
export const hasCoordinates = ({ width, height }) => Math.max(width, height) > 6;

/** @param {number} column from 0 */
export const columnName = (column) => String.fromCharCode("a".charCodeAt(0) + column);

/**
 * A cell in words: its coordinates on a big board, or else its row and column.
 * @param {number} cell
 * @param {{ width: number, height: number }} game
 */
export function placeOf(cell, game) {
  const [row, column] = [Math.floor(cell / game.width), cell % game.width];
  return hasCoordinates(game) ? cellName(cell, game) : t("board.place", { row: row + 1, column: column + 1 });
}

/** @param {{ variant: Wire.Variant, width: number, height: number, k: number }} game */
export const rulesOf = ({ variant, width, height, k }) => t(`rules.${variant}`, { width, height, k });

/**
 * A game's size as options, or null if the variant has a fixed size.
 * @param {{ variant: Wire.Variant, width: number, height: number, k: number }} game
 */
export const sizeOf = ({ variant, width, height, k }) => (VARIANTS[variant].sideLimits ? { width, height, k } : null);

/**
 * A game's name, with its size if that can be chosen.
 * @param {{ variant: Wire.Variant, width: number, height: number, k: number }} game
 */
export function nameOfGame(game) {
  const size = sizeOf(game);
  return t(`variant.${game.variant}`) + (size ? ` ${size.width}×${size.height}/${size.k}` : "");
}

/** @param {number} ms */
export const durationOf = (ms) => (ms % 60_000 ? t("clock.seconds", { n: ms / 1000 }) : t("clock.minutes", { n: ms / 60_000 }));

/** @param {Wire.TimeControl | null | undefined} clock */
export function clockName(clock) {
  if (!clock) return t("clock.none");
  return durationOf(clock.initial_ms) + (clock.increment_ms ? ` + ${durationOf(clock.increment_ms)}` : "");
}

/** @param {string} time as the API gives it */
export const dateOf = (time) => new Date(time).toLocaleDateString(language(), { dateStyle: "medium" });

/**
 * How often somebody has come to an evening, or "" if never.
 * @param {Wire.KnownPlayer | Wire.Regular | Wire.PendingClaim} who
 */
export const visitsOf = ({ evenings, last_came_at }) =>
  evenings && last_came_at ? t("season.visits", { n: evenings, date: dateOf(last_came_at) }) : "";

/**
 * An evening has one title, in all of its parts.
 * @param {{ name: string, format: Wire.Format, play_off_of?: string, evening?: string }} tournament
 */
export function titleOf({ name, format, play_off_of, evening }) {
  if (evening) return name || t("evening.name");
  if (!play_off_of) return name || t(`format.${format}`);
  return name ? `${name} · ${t("playOff.title")}` : t("playOff.title");
}

/**
 * A cell's coordinates, such as "b2", as programs take them on a board of any size.
 * @param {number} cell
 * @param {{ width: number }} game
 */
export const cellName = (cell, { width }) => columnName(cell % width) + (Math.floor(cell / width) + 1);

/**
 * How many moves were played, not counting those of the starting position.
 * @param {{ ply: number, start_ply?: number }} state
 */
export const movesMade = ({ ply, start_ply = 0 }) => ply - start_ply;

/**
 * The opening to ask for in a rated or tournament game, if any. In gomoku whoever opens can force a
 * win, so it starts from a balanced position.
 * @param {Wire.Variant | undefined} variant
 * @returns {Wire.Opening | undefined}
 */
export const fairOpening = (variant) => (variant === "gomoku" ? "balanced" : undefined);

/**
 * The variant and size that options name. What they leave out is "classic", or 0.
 * @param {Wire.Options} options
 */
export const rulesIn = ({ variant = "classic", width = 0, height = 0, k = 0 }) => ({ variant, width, height, k });

/**
 * Whether a game is practice against a built-in bot. A tournament's bot is an opponent like any
 * other.
 * @param {Wire.State} state
 */
export const hasBot = ({ seats, tournament }) => Boolean(seats.O?.bot || seats.X?.bot) && !tournament;
