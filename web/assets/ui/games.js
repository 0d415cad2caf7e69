import { namesIn, outcomeOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { icon } from "./icons.js";
import { gameName, playersIn } from "./lists.js";

/**
 * Games, each a link to its replay.
 * @param {Wire.Game[]} games
 * @param {(game: Wire.Game) => import("../lib/dom.js").Child} label
 */
export function gameList(games, label) {
  if (games.length === 0) return h("p.muted", null, t("history.none"));
  /** @param {Wire.Game} game */
  const row = (game) =>
    h(
      "a",
      { href: `g/${game.game_id}` },
      h("span.grow", null, h("b", null, outcomeOf(game.result, namesIn(game, game.players))), h("small", null, label(game))),
      icon("right"),
    );
  return h(
    "ul.list",
    null,
    games.map((game) => h("li", { key: game.game_id }, row(game))),
  );
}

/**
 * A list of games from any rooms, each with its players, variant and date.
 * @param {Wire.Game[]} games
 */
export const datedGameList = (games) =>
  gameList(games, (game) => [
    game.players.O && game.players.X && [playersIn(game), " · "],
    `${gameName(game)} · ${new Date(game.started_at).toLocaleDateString(language(), { dateStyle: "medium" })}`,
  ]);
