import { namesOf, otherMark, outcomeOf, titleOf } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { explain, phrase, t } from "../lib/i18n.js";
import { shareURL } from "../lib/links.js";
import { noTournament } from "../tournament/missing.js";
import { bracket, entrantTags, matchCard, standings } from "../tournament/tables.js";
import { board } from "../ui/board.js";
import { icon, markIcon } from "../ui/icons.js";
import { gameName, progressOf, ratingOf, table } from "../ui/lists.js";
import { qrCode } from "../ui/share.js";
import { loading, redraw, show } from "../ui/shell.js";

/** The server chooses the games and turns the pages, so this only draws. @type {Feed<Wire.WallScreen>} */
const feed = new Feed(() => `wall${location.search}`, redraw);

show(() => {
  const { latest, socket } = feed;
  if (socket.connection === "ended") return noTournament(socket.refusal);
  if (!latest) return loading(socket.connection === "offline" ? explain(socket.refusal) : t("app.connecting"));
  return { title: t("wall.title"), main: wall(latest) };
});

// The laptop must not dim the projector. Browsers allow this on localhost and https.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

/** @param {Wire.WallScreen} frame */
function wall(frame) {
  const { tournament } = frame;
  const side = sidePanel(frame);
  const status = feed.socket.connection === "online" ? tournament && progressOf(tournament) : t("room.offline");
  return h(
    ".wall",
    null,
    h(".heading", null, h("h1", null, tournament ? userText(titleOf(tournament)) : t("home.title")), h("p", null, status)),
    joining(tournament),
    h(".centre", { class: !side && "alone" }, centre(frame)),
    side && h(".side", null, side),
    h(".ticker", { "aria-live": "polite" }, calling(frame), frame.cheers?.map(cheer)),
  );
}

/** @param {Wire.TournamentSummary | undefined} tournament */
function joining(tournament) {
  const entering = tournament?.status === "open" || (tournament?.status === "running" && tournament.format === "swiss");
  const code = tournament && tournament.status !== "finished" ? tournament.tournament : "";
  return h(
    ".joining",
    null,
    qrCode(code ? `tournaments/${code}/qr.png` : "qr.png"),
    h("h2", null, t(entering ? "wall.scanToEnter" : code ? "wall.scanToFollow" : "wall.scanToPlay")),
    h("p", null, shareURL("").replace(/^http:\/\/|\/$/g, "")),
  );
}

/** @param {Wire.WallScreen} frame */
function centre({ tournament, champion, entrants, games }) {
  if (champion) return h(".champion", null, icon("trophy"), h("p", null, t("wall.champion")), h("h2", null, userText(champion)));
  if (entrants) return entrantTags(entrants);
  if (games.length === 0)
    return h(
      ".idle",
      null,
      h(".row", null, markIcon("O"), markIcon("X")),
      h("p", null, t(tournament?.status === "running" ? "wall.soon" : "wall.idle")),
    );
  return h(".games", { "data-count": games.length }, games.map(game));
}

/** @param {Wire.RoomSummary} room */
function game(room) {
  const names = namesOf(room.players);
  /** @param {Wire.Mark} mark */
  const player = (mark) =>
    h(
      `span.player.${mark}`,
      { "data-active": (room.turn ?? room.result?.winner) === mark },
      markIcon(mark),
      h("span.grow", null, userText(names[mark])),
      h("b", null, (room.pair_score ?? room.score)[mark]),
    );
  return h(
    "figure.game",
    { key: room.room, "data-room": room.room },
    h("figcaption", null, player("O"), player("X")),
    h("div", { inert: true }, board({ game: room, isPicture: true })),
    room.result && h("p.verdict", null, outcomeOf(room.result, names)),
  );
}

/** @param {Wire.WallScreen} frame */
function sidePanel({ tournament, bracket: columns, matches, standings: rows, leaderboard }) {
  if (tournament && columns) return bracket(columns, tournament.rounds);
  if (tournament && rows) return standings(rows, tournament.format);
  if (matches) return h(".matches", null, matches.map(matchCard));
  return leaderboard && leaders(leaderboard);
}

/** @param {Wire.Leaderboard} leaderboard */
function leaders(leaderboard) {
  const rows = leaderboard.players.map((rating, index) => ({
    key: rating.player,
    cells: [index + 1, userText(rating.name), h("b", null, ratingOf(rating))],
  }));
  return [
    h("h2", null, `${t("leaderboard.title")} · ${gameName(leaderboard)}`),
    table(["table.rank", "table.name", "table.rating"], rows),
  ];
}

/** @param {Wire.WallScreen} frame */
function calling({ absent, calls }) {
  if (!absent || !calls) return null;
  const names = calls.map((name) => h("b", { key: name }, userText(name)));
  return h(".calls", null, h("span", null, t("wall.calling", { n: absent })), names);
}

/** @param {Wire.Cheer} win */
function cheer({ key, players, winner }) {
  const names = namesOf(players);
  const words = phrase("wall.beats", { name: names[winner], other: names[otherMark(winner)] });
  return h("p.cheer", { key }, icon("trophy"), h("span", null, words));
}
