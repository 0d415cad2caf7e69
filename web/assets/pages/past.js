// The list of finished tournaments.

import { dateOf, titleOf } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { followSelf } from "../me/self.js";
import { person } from "../ui/face.js";
import { gamesName, isListedItself } from "../ui/lists.js";
import { PagedList } from "../ui/paged.js";
import { show } from "../ui/shell.js";

/** @type {PagedList<Wire.ListedTournament>} */
const finished = new PagedList("tournaments", "tournaments");

/**
 * Whether a tournament belongs to an evening whose podium may not have been shown yet.
 * @param {Wire.ListedTournament} one
 */
const awaitsPodium = ({ step }) => step === "arena" || step === "play_off" || step === "podium";

/** @param {Wire.ListedTournament} one */
function tournamentCard(one) {
  const { tournament, evening, format, podium, evening_began_at, ended_at = "" } = one;
  const ended = new Date(ended_at).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  const about = evening_began_at ? dateOf(evening_began_at) : `${ended} · ${t(`format.${format}`)} · ${gamesName(one)}`;
  const places = !awaitsPodium(one) && podium?.map((who) => h("li", { key: who.player }, person(who)));
  return h(
    "section.card",
    { key: tournament },
    h("h2", null, h("a", { href: `t/${evening ?? tournament}` }, userText(titleOf(one)))),
    h("p.muted", null, about),
    places
      ? h("ol.places", null, places)
      : !one.play_off && h("p", null, t(awaitsPodium(one) ? "evening.isOn" : "tournament.noChampion")),
    one.play_off && h("p", null, h("a", { href: `t/${one.play_off}` }, t("playOff.followed"))),
  );
}

followSelf();
show(() => ({
  title: t("past.title"),
  main: h(
    ".sheet",
    null,
    h(".heading.row", null, h("h1.grow", null, t("past.title")), h("a.button", { href: "season" }, t("season.title"))),
    finished.show((list) =>
      list.length > 0 ? list.filter(isListedItself).map(tournamentCard) : h("p.card", null, t("past.none")),
    ),
  ),
}));
finished.refresh();
finished.follow();
