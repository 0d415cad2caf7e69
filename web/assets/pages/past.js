// The list of finished tournaments.

import { titleOf } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { followSelf } from "../me/self.js";
import { downloads } from "../tournament/downloads.js";
import { person } from "../ui/face.js";
import { gameName } from "../ui/lists.js";
import { PagedList } from "../ui/paged.js";
import { show } from "../ui/shell.js";

/** @type {PagedList<Wire.ListedTournament>} */
const finished = new PagedList("tournaments", "tournaments");

/**
 * Whether a tournament belongs to an evening whose podium has not been shown yet.
 * @param {Wire.ListedTournament} one
 */
const awaitsPodium = ({ step }) => step === "arena" || step === "play_off";

/** @param {Wire.ListedTournament} one */
function tournamentCard(one) {
  const { tournament: code, format, options, podium, ended_at = "" } = one;
  const day = new Date(ended_at).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  const places = podium?.map((who) => h("li", { key: who.player }, person(who)));
  return h(
    "section.card",
    { key: code },
    h("h2", null, h("a", { href: `t/${code}` }, userText(titleOf(one)))),
    h("p.muted", null, `${day} · ${t(`format.${format}`)} · ${gameName(options)}`),
    places
      ? h("ol.places", null, places)
      : !one.play_off && h("p", null, t(awaitsPodium(one) ? "evening.isOn" : "tournament.noChampion")),
    one.play_off && h("p", null, h("a", { href: `t/${one.play_off}` }, t("playOff.followed"))),
    downloads(code),
  );
}

followSelf();
show(() => ({
  title: t("past.title"),
  main: h(
    ".sheet",
    null,
    h("h1", null, t("past.title")),
    finished.show((list) => (list.length > 0 ? list.map(tournamentCard) : h("p.card", null, t("past.none")))),
  ),
}));
finished.refresh();
finished.follow();
