import { api } from "../lib/api.js";
import { whenChanged } from "../lib/changes.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button } from "../ui/controls.js";
import { gameList } from "../ui/games.js";
import { redraw, toastError } from "../ui/shell.js";

/** @type {Wire.GameList | null} */
let list = null;
let open = false;
let code = "";

const readAgain = () => refreshHistory(code);

/**
 * Only an open list is fetched, or every spectator would ask at the end of every game.
 * @param {string} room
 * @param {string} [after]
 */
export async function refreshHistory(room, after) {
  if (!open) return;
  try {
    /** @type {Wire.GameList} */
    const page = await api("GET", `rooms/${room}/games?limit=20&after=${after ?? ""}`);
    list = { ...page, games: [...((after && list?.games) || []), ...page.games] };
    redraw();
  } catch (error) {
    toastError(error);
  }
}

/** @param {Wire.State} state */
export function earlierGames({ room }) {
  /** @param {Event} event */
  const ontoggle = (event) => {
    open = /** @type {HTMLDetailsElement} */ (event.target).open;
    code = room;
    refreshHistory(room);
    whenChanged(open ? `rooms/${room}/games?limit=20` : "", readAgain);
  };
  const games = list?.games.filter((game) => game.ended_at && (game.result || game.moves.length > 0));
  return h(
    "details.card",
    { ontoggle },
    h("summary", null, t("history.title")),
    games ? gameList(games, (game) => t("history.game", { n: game.game })) : h("p.muted", null, t("app.loading")),
    list?.next && button(t("app.more"), () => refreshHistory(room, list?.next)),
  );
}
