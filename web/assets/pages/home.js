import { joinForm } from "../home/join.js";
import { lobby, openTournaments } from "../home/lobby.js";
import { ownGames, whoIAm } from "../home/own.js";
import { gameOptions, startButtons } from "../home/start.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { followSelf } from "../me/self.js";
import { board } from "../ui/board.js";
import { show } from "../ui/shell.js";

/** @type {import("../ui/board.js").BoardView["game"]} */
const PICTURE = {
  width: 3,
  height: 3,
  ply: 7,
  board: "X.OXO.OXO",
  last: null,
  status: "finished",
  result: { winner: "O", reason: "line", line: [2, 4, 6] },
};

followSelf({ query: "lists" });
show(() => ({
  main: h(
    ".home",
    null,
    h(".pitch", null, h("h1", null, t("home.title")), h("p", null, t("home.pitch"))),
    h(".picture", { inert: true, "aria-hidden": true }, board({ game: PICTURE, isPicture: true })),
    h(".ways.stack", null, ownGames(), openTournaments(), startButtons(), gameOptions(), joinForm(), whoIAm()),
    lobby(),
  ),
}));
