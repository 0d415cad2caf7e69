// The home page: what waits for the player, the ways to start a game, and the lobby.

import { joinForm } from "../home/join.js";
import { lobby, openTournaments } from "../home/lobby.js";
import { ownGames, profileLink, titleOfCalls } from "../home/own.js";
import { carryOnButtons, gameChoice, gameOptions, rivalsCard, startButtons } from "../home/start.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { followSelf } from "../me/self.js";
import { show } from "../ui/shell.js";

// The page lists the calls itself, so only a challenge or a pressing call gets a banner.
followSelf({ query: "lists", holdsBack: ({ kind }) => kind !== "challenge" });
show(() => ({
  title: titleOfCalls(),
  sign: profileLink(),
  main: h(
    ".home",
    null,
    h(".waiting.stack", null, ownGames(), openTournaments(), carryOnButtons()),
    h(".door.stack", null, h("h1", null, t("home.title")), gameChoice(), startButtons()),
    h(".rest", null, rivalsCard(), gameOptions(), joinForm(), lobby()),
  ),
}));
