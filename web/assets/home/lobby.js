// The home page's public lists of rooms and tournaments.

import { hasCrowd } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { explain, t } from "../lib/i18n.js";
import { hostToken, me } from "../lib/identity.js";
import { card } from "../ui/controls.js";
import { face } from "../ui/face.js";
import { icon } from "../ui/icons.js";
import { gameName, playersIn, tournamentLink, tournamentRow } from "../ui/lists.js";
import { redraw } from "../ui/shell.js";
import { hasEntered } from "./own.js";

/** @type {Feed<Wire.HomeScreen>} */
const feed = new Feed("home", redraw);

/**
 * Features up to two tournaments that the player can still enter. They go near the top, as a
 * tournament is why a guest scanned the QR code.
 */
export function openTournaments() {
  const open = feed.latest?.tournaments.filter((one) => one.takes_entries && !hasEntered(one.tournament)) ?? [];
  return open.length > 0 && h("ul.card.list.featured", null, open.slice(0, 2).map(tournamentRow));
}

export function lobby() {
  const { rooms = [], tournaments = [] } = (feed.connection === "online" && feed.latest) || {};
  return [
    feed.connection === "offline" && h("p.muted", { role: "status" }, explain(feed.refusal)),
    rooms.length > 0 && card(t("lobby.rooms"), null, h("ul.list", null, rooms.map(roomRow))),
    tournaments.length > 0 && card(t("lobby.tournaments"), null, h("ul.list", null, tournaments.map(listedTournament))),
    h(
      "nav",
      null,
      h("a.button.quiet", { href: "puzzle" }, icon("bulb"), t("daily.title")),
      h("a.button.quiet", { href: "t/new" }, icon("trophy"), t("organise.title")),
      h("a.button.quiet", { href: "leaderboard" }, t("leaderboard.title")),
      h("a.button.quiet", { href: "tournaments" }, t("past.title")),
      hostToken() && [
        h("a.button.quiet", { href: "season" }, t("season.title")),
        h("a.button.quiet", { href: "wall" }, t("wall.title")),
        h("a.button.quiet", { href: "host" }, t("host.title")),
      ],
    ),
  ];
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
      h("span.pair", null, room.players.O && face(room.players.O), room.players.X && face(room.players.X)),
      h("span.grow", null, h("b", null, playersIn(room)), h("small", null, about)),
      h("span.tag", null, mine ? t("own.seat") : t(takesPart ? "home.join" : "home.watch")),
    ),
  );
}
