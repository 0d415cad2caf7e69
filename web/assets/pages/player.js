import { api } from "../lib/api.js";
import { h, userText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { hostToken } from "../lib/identity.js";
import { pageSubject } from "../lib/links.js";
import { followSelf } from "../me/self.js";
import { button, card } from "../ui/controls.js";
import { datedGameList } from "../ui/games.js";
import { ratingCards } from "../ui/lists.js";
import { moderate } from "../ui/moderate.js";
import { PagedList } from "../ui/paged.js";
import { failure, loading, redraw, show } from "../ui/shell.js";

const path = `players/${pageSubject()}`;

/** @type {Wire.Profile | null} */
let profile = null;
/** @type {PagedList<Wire.Game>} */
const games = new PagedList(`${path}/games`, "games");
/** @type {unknown} */
let problem = null;

async function load() {
  games.refresh();
  try {
    profile = await api("GET", path);
  } catch (error) {
    profile = null;
    problem = error;
  }
  redraw();
}

/** @param {Wire.Profile} who */
const page = (who) =>
  h(
    ".sheet",
    null,
    h(".row", null, h("h1.grow", null, userText(who.name)), hostToken() && button(t("manage.change"), () => moderate(who, load))),
    ratingCards(who.ratings),
    card(t("player.games"), null, games.show(datedGameList)),
    h("a.button.quiet", { href: "leaderboard" }, t("leaderboard.title")),
  );

followSelf();
show(() => {
  if (!profile) return problem ? failure(t("player.missing"), problem) : loading(t("app.loading"));
  return { title: `\u2068${profile.name}\u2069`, main: page(profile) };
});
load();
