// The dialog of a room's earlier games, which are fetched only while it is open.

import { whenChanged } from "../lib/changes.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { gameList } from "../ui/games.js";
import { PagedList } from "../ui/paged.js";
import { dialogHeading, openDialog } from "../ui/shell.js";

/** @param {string} room */
export function openHistory(room) {
  const path = `rooms/${room}/games`;
  /** @type {PagedList<Wire.Game>} */
  const list = new PagedList(path, "games");
  /** @param {Wire.Game[]} games */
  const draw = (games) =>
    gameList(
      games.filter((game) => game.ended_at && (game.result || game.moves.length > 0)),
      (game) => t("history.game", { n: game.game }),
    );
  const follow = () => (document.querySelector("dialog[open] .history") ? list.refresh() : whenChanged("", follow));
  openDialog(() => h(".stack.history", null, dialogHeading(t("history.title")), list.show(draw)));
  list.refresh();
  whenChanged(path, follow);
}
