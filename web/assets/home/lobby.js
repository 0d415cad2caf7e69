import { hasCrowd } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { t } from "../lib/i18n.js";
import { hostToken, me } from "../lib/identity.js";
import { card } from "../ui/controls.js";
import { icon, markIcon } from "../ui/icons.js";
import { gameName, playersIn, tournamentLink, tournamentRow } from "../ui/lists.js";
import { redraw } from "../ui/shell.js";
import { hasEntered } from "./own.js";

/** @type {Feed<Wire.HomeScreen>} */
const feed = new Feed("home", redraw);

/** A tournament that takes entries goes above everything: it is why a guest scanned the code. */
export function openTournaments() {
  const open = feed.latest?.tournaments.filter((one) => one.takes_entries && !hasEntered(one.tournament)) ?? [];
  return open.length > 0 && h("ul.card.list.featured", null, open.slice(0, 2).map(tournamentRow));
}

export function lobby() {
  const { rooms = [], tournaments = [] } = feed.latest ?? {};
  const { connection } = feed;
  /** @param {import("../lib/dom.js").Child[]} rows @param {string} none */
  const list = (rows, none) => {
    if (connection !== "online") return h("p.muted", null, t(connection === "connecting" ? "app.loading" : "error.unavailable"));
    return rows.length > 0 ? h("ul.list", null, rows) : h("p.muted", null, none);
  };
  return h(
    ".lobby",
    null,
    card(t("lobby.rooms"), null, list(rooms.map(roomRow), t("lobby.noRooms"))),
    card(
      t("lobby.tournaments"),
      null,
      list(tournaments.map(listedTournament), t("lobby.noTournaments")),
      h("a.button", { href: "t/new" }, icon("trophy"), t("organise.title")),
    ),
    h(
      "nav",
      null,
      h("a.button.quiet", { href: "leaderboard" }, t("leaderboard.title")),
      h("a.button.quiet", { href: "tournaments" }, t("past.title")),
      h("a.button.quiet", { href: "wall" }, t("wall.title")),
      hostToken() && h("a.button.quiet", { href: "host" }, t("host.title")),
    ),
  );
}

/** @param {Wire.TournamentSummary} one */
const listedTournament = (one) => (hasEntered(one.tournament) ? tournamentLink(one, t("own.entered")) : tournamentRow(one));

/** @param {Wire.RoomRow} room */
function roomRow(room) {
  const free = !room.players.O || !room.players.X;
  const mine = room.players.O?.player === me.player ? "O" : room.players.X?.player === me.player && "X";
  const about = [gameName(room), room.rated && t("options.rated"), room.rotation && t("company.winner_stays")]
    .filter(Boolean)
    .join(" · ");
  const takesPart = free || room.rotation || hasCrowd(room.players);
  return h(
    "li",
    { key: room.room },
    h(
      "a",
      { href: `r/${room.room}${free || mine ? "" : "?watch"}` },
      free || mine ? markIcon(mine || (room.players.O ? "O" : "X")) : icon("eye"),
      h("span.grow", null, h("b", null, playersIn(room)), h("small", null, about)),
      h("span.tag", null, mine ? t("own.seat") : t(takesPart ? "home.join" : "home.watch")),
    ),
  );
}
