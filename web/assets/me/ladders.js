// How far the player has climbed the ladders of bots, with the way to the next bot.

import { nameOfGame, sizeOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { gamesClimbed, hasBeaten, levelsOf, nameOfLevel, nextLevel } from "../lib/ladder.js";
import { VARIANTS } from "../lib/variants.js";
import { button, card } from "../ui/controls.js";
import { face } from "../ui/face.js";
import { toastError } from "../ui/shell.js";
import { enterNewRoom } from "./rooms.js";

/** @import { Rules } from "../lib/ladder.js" */

/**
 * Says which bot is next, such as "Next: Sleepy, 2 of 8".
 * @param {Rules} game
 */
export function nextBotInWords(game) {
  const [levels, level] = [levelsOf(game), nextLevel(game)];
  if (hasBeaten(game, level)) return t("ladder.top", { name: nameOfLevel("level", level) });
  return t("ladder.nextOf", { name: nameOfLevel("level", level), n: levels.indexOf(level) + 1, all: levels.length });
}

/**
 * The faces of a game's bots, with those that have not been beaten faded.
 * @param {Rules} game
 */
export const ladderFaces = (game) =>
  h(
    "span.ladder",
    null,
    levelsOf(game).map((level) => h("span", { "data-beaten": hasBeaten(game, level) }, face({ bot: level }))),
  );

/** @param {Rules} game */
export const playNextBot = (game) =>
  enterNewRoom({ variant: game.variant, ...sizeOf(game), opponent: "bot", level: nextLevel(game) }).catch(toastError);

/** A ladder for each game of a fixed size, and for each custom board on which a bot was beaten. */
export function laddersCard() {
  const variants = /** @type {Wire.Variant[]} */ (Object.keys(VARIANTS)).filter((variant) => !VARIANTS[variant].sideLimits);
  const games = [...variants.map((variant) => ({ variant, width: 0, height: 0, k: 0 })), ...gamesClimbed().filter(sizeOf)];
  /** @param {Rules} game */
  const row = (game) =>
    button(
      [h("span.grow", null, h("b", null, nameOfGame(game)), h("small", null, nextBotInWords(game))), ladderFaces(game)],
      () => playNextBot(game),
      { kind: "rung", once: true, props: { key: nameOfGame(game) } },
    );
  return card(t("ladder.title"), null, games.map(row));
}
