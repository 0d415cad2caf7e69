// A player's public profile: their ratings and games.

import { api } from "../lib/api.js";
import { whenChanged } from "../lib/changes.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { hostToken } from "../lib/identity.js";
import { pageSubject } from "../lib/links.js";
import { followSelf } from "../me/self.js";
import { button, card } from "../ui/controls.js";
import { person } from "../ui/face.js";
import { datedGameList } from "../ui/games.js";
import { ratingCards } from "../ui/lists.js";
import { moderate } from "../ui/moderate.js";
import { PagedList } from "../ui/paged.js";
import { deadEnd, failure, loading, redraw, show } from "../ui/shell.js";

const path = `players/${pageSubject()}`;

/** @type {PagedList<Wire.Game>} */
const games = new PagedList(`${path}/games`, "games");

/**
 * @typedef {object} Page
 * @property {Wire.Profile | null} profile is null until it has loaded, or if there is none
 * @property {unknown} problem is the last failure to load it, and is shown while there is no
 *   profile
 */

/** @type {Page} */
const page = { profile: null, problem: null };

async function load() {
  games.refresh();
  try {
    page.profile = await api("GET", path);
  } catch (error) {
    if (/** @type {Wire.Error} */ (error)?.code === "not_found") page.profile = null;
    page.problem = error;
  }
  redraw();
}

/** @param {Wire.Profile} who */
const sheet = (who) =>
  h(
    ".sheet",
    null,
    h(
      ".heading.row",
      null,
      h("h1.grow", null, person(who)),
      hostToken() && button(t("manage.change"), () => moderate(who, load)),
    ),
    ratingCards(who.ratings),
    card(t("player.games"), null, games.show(datedGameList)),
    h("a.button.quiet", { href: "leaderboard" }, t("leaderboard.title")),
  );

function noProfile() {
  if (/** @type {Wire.Error} */ (page.problem).code !== "not_found") return failure(t("player.missing"), page.problem);
  const toHost = hostToken() ? h("a.button.primary", { href: "host" }, t("host.search")) : undefined;
  return deadEnd(t("player.missing"), t("player.missingDetail"), toHost);
}

followSelf();
show(() => {
  if (!page.profile) return page.problem ? noProfile() : loading(t("app.loading"));
  return { title: `\u2068${page.profile.name}\u2069`, main: sheet(page.profile) };
});
load();
whenChanged(path, load);
games.follow();
