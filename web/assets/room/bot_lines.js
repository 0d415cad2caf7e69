// What a built-in bot says at the start and the end of a game.

import { hasBot, movesMade } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { levelNumber } from "../lib/ladder.js";
import { page } from "./page.js";

/**
 * Returns what a bot has to speak about in a state, if anything.
 * @param {Wire.State} state
 * @returns {"start" | "won" | "lost" | "drawn" | null}
 */
export function occasionIn(state) {
  const { result, seats } = state;
  if (!hasBot(state) || !seats.O || !seats.X) return null;
  if (!result) return movesMade(state) < 2 ? "start" : null;
  if (result.reason === "aborted" || seats.O.newcomer || seats.X.newcomer) return null;
  if (!result.winner) return "drawn";
  return seats[result.winner]?.bot ? "won" : "lost";
}

/** A speech bubble over the bot's seat, which taps pass through. @param {Wire.State} state */
export function botBubble(state) {
  const [occasion, mark] = [page.botSpeaksOf, /** @type {Wire.Mark} */ (state.seats.O?.bot ? "O" : "X")];
  const level = state.seats[mark]?.bot;
  if (!occasion || !level) return null;
  // A message has several lines, between bars, which take turns.
  const lines = t(/** @type {import("../lib/i18n.js").Key} */ (`says.${levelNumber(level)}.${occasion}`)).split("|");
  return h("p.bubble", { key: `${state.game} ${occasion}`, "data-over": mark }, lines[(state.game - 1) % lines.length]);
}
