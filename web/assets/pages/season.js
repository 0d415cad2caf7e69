// A season's table.

import { seasonName, seasonTable } from "../evening/season.js";
import { api } from "../lib/api.js";
import { whenChanged } from "../lib/changes.js";
import { h, userText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { hostToken } from "../lib/identity.js";
import { goTo } from "../lib/navigation.js";
import { followSelf } from "../me/self.js";
import { ask } from "../ui/ask.js";
import { button, card } from "../ui/controls.js";
import { downloadLink } from "../ui/download.js";
import { failure, loading, redraw, show } from "../ui/shell.js";

const number = new URLSearchParams(location.search).get("season");
const path = number ? `season?season=${Number(number)}` : "season";

/** @type {{ season: Wire.Season | null, problem: unknown }} */
const page = { season: null, problem: null };

async function load() {
  try {
    page.season = await api("GET", path);
  } catch (error) {
    page.problem = error;
  }
  redraw();
}

/** @param {Wire.Season} current */
function askToEnd(current) {
  const question = {
    title: t("season.nextName"),
    text: t("season.numbered", { n: current.season + 1 }),
    confirm: t("season.begin"),
    warning: t("season.ending"),
  };
  ask(question, (name) => api("POST", "season", { name }, hostToken()).then(() => goTo("season")));
}

/** @param {Wire.Season} season */
function sheet(season) {
  const { standings, seasons } = season;
  const isCurrent = seasons[0]?.season === season.season;
  const others = seasons
    .filter((other) => other.season !== season.season)
    .map((other) =>
      h("li", { key: other.season }, h("a", { href: `season?season=${other.season}` }, userText(seasonName(other)))),
    );
  return h(
    ".sheet",
    null,
    h(
      ".heading",
      null,
      h("h1", null, userText(seasonName(season))),
      h("p.muted", null, t(isCurrent ? "season.rule" : "season.ended")),
    ),
    h(
      "section.card",
      null,
      standings.length > 0
        ? [seasonTable(standings, true), downloadLink("a.button", `api/v1/season.csv?season=${season.season}`, t("table.csv"))]
        : h("p.muted", null, t("season.empty")),
    ),
    others.length > 0 && card(t("season.others"), null, h("ul.list", null, others)),
    h("a.button.quiet", { href: "tournaments" }, t("past.title")),
    isCurrent && hostToken() && button(t("season.end"), () => askToEnd(season), { kind: "quiet" }),
  );
}

followSelf();
show(() => {
  if (!page.season) return page.problem ? failure(t("app.missing"), page.problem) : loading(t("app.loading"));
  return { title: `\u2068${seasonName(page.season)}\u2069`, main: sheet(page.season) };
});
load();
whenChanged(path, load);
