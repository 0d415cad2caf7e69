import { api } from "../lib/api.js";
import { h, userText } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { pageSubject } from "../lib/links.js";
import { button, card } from "../ui/controls.js";
import { gameList } from "../ui/games.js";
import { gameName, playersIn, ratingOf, recordOf } from "../ui/lists.js";
import { failure, loading, redraw, show, toastError } from "../ui/shell.js";

const path = `players/${pageSubject()}`;

/** @type {Wire.Profile | null} */
let profile = null;
/** @type {Wire.GameList} */
let list = { games: [] };
/** @type {unknown} */
let problem = null;

async function loadGames() {
  const { games, next } = list;
  /** @type {Wire.GameList} */
  const page = await api("GET", `${path}/games?after=${next ?? ""}`);
  list = { ...page, games: [...games, ...page.games] };
}

/** @param {Wire.Game} game */
const label = (game) => [
  playersIn(game),
  ` · ${gameName(game)} · ${new Date(game.started_at).toLocaleDateString(language(), { dateStyle: "medium" })}`,
];

/** @param {Wire.Rating} rating */
const ratingCard = (rating) =>
  card(
    t(`variant.${rating.variant}`),
    null,
    h("b.figure", null, ratingOf(rating)),
    h("small", null, `${t("table.record")} ${recordOf(rating)}`),
  );

show(() => {
  if (!profile) return problem ? failure(t("player.missing"), problem) : loading(t("app.loading"));
  return {
    title: `\u2068${profile.name}\u2069`,
    main: h(
      ".sheet",
      null,
      h("h1", null, userText(profile.name)),
      h(".ratings", null, profile.ratings.map(ratingCard)),
      card(
        t("player.games"),
        null,
        gameList(list.games, label),
        list.next && button(t("app.more"), () => loadGames().then(redraw, toastError)),
      ),
      h("a.button.quiet", { href: "leaderboard" }, t("leaderboard.title")),
    ),
  };
});

try {
  [profile] = await Promise.all([/** @type {Promise<Wire.Profile>} */ (api("GET", path)), loadGames()]);
} catch (error) {
  problem = error;
}
redraw();
