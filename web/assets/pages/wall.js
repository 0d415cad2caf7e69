import { namesOf, outcomeOf, titleOf } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { explain, phrase, t } from "../lib/i18n.js";
import { shareURL } from "../lib/links.js";
import { bracket, entrantName, entrantTags, matchCard, standings } from "../tournament/tables.js";
import { board } from "../ui/board.js";
import { icon, markIcon } from "../ui/icons.js";
import { gameName, progressOf, ratingOf, table } from "../ui/lists.js";
import { qrCode } from "../ui/share.js";
import { deadEnd, loading, redraw, show } from "../ui/shell.js";
import { Cheers } from "../wall/cheers.js";
import { Stage } from "../wall/stage.js";

const PAGE_MS = 7000;

/** @type {Feed<Wire.Wall>} */
const feed = new Feed(`wall/ws${location.search}`, redraw);
const stage = new Stage();
const cheers = new Cheers();

show(() => {
  const { latest, socket } = feed;
  if (socket.connection === "ended") return deadEnd(t("tournament.missing"), t("error.not_found"));
  if (!latest) return loading(socket.connection === "offline" ? explain(socket.refusal) : t("app.connecting"));
  return { title: t("wall.title"), main: wall(latest, performance.now()) };
});
setInterval(redraw, 500);

// The laptop must not dim the projector. Browsers allow this on localhost and https.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

/**
 * The part of a long list whose turn it is.
 * @template T
 * @param {T[]} items @param {number} size @param {number} now
 */
function pageOf(items, size, now) {
  const first = (Math.floor(now / PAGE_MS) % Math.ceil(items.length / size)) * size;
  return items.slice(first, first + size);
}

/** @param {Wire.Wall} frame @param {number} now */
function wall(frame, now) {
  const { tournament } = frame;
  const side = sidePanel(frame, now);
  const games = stage.choose(frame.rooms, side ? 4 : 6, now);
  const calling = calls(tournament, now);
  const wins = cheers.current(frame, now, calling ? 1 : 3);
  const status = feed.socket.connection === "online" ? tournament && progressOf(tournament) : t("room.offline");
  return h(
    ".wall",
    null,
    h(".heading", null, h("h1", null, tournament ? userText(titleOf(tournament)) : t("home.title")), h("p", null, status)),
    joining(tournament),
    h(".centre", null, centre(frame, games, now)),
    side && h(".side", null, side),
    h(".ticker", { "aria-live": "polite" }, calling, tournament?.status !== "finished" && cheer(wins)),
  );
}

/** @param {Wire.Tournament | null} tournament */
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

/** @param {Wire.Wall} frame @param {Wire.RoomSummary[]} games @param {number} now */
function centre({ tournament }, games, now) {
  if (tournament?.status === "finished") {
    const name = userText(tournament.standings[0]?.name ?? "");
    return h(".champion", null, icon("trophy"), h("p", null, t("wall.champion")), h("h2", null, name));
  }
  if (tournament?.status === "open" && tournament.entrants > 0)
    return entrantTags({ ...tournament, standings: pageOf(tournament.standings, 40, now) });
  if (games.length === 0)
    return h(
      ".idle",
      null,
      h(".row", null, markIcon("O"), markIcon("X")),
      h("p", null, t(tournament?.round ? "wall.soon" : "wall.idle")),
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
      h("b", null, room.score[mark]),
    );
  return h(
    "figure.game",
    { key: room.room, "data-room": room.room },
    h("figcaption", null, player("O"), player("X")),
    h("div", { inert: true }, board({ game: room })),
    room.result && h("p.verdict", null, outcomeOf(room.result, names)),
  );
}

/** @param {Wire.Wall} frame @param {number} now */
function sidePanel({ tournament, leaderboard }, now) {
  if (tournament?.status === "open") return null;
  if (tournament?.format === "knockout") {
    const { rounds, round, matches } = tournament;
    // Two rounds of at most four matches are as much of a bracket as can be read from across a room.
    const from = Math.max(1, Math.min(round, rounds - 1));
    if (rounds - round < 3) return bracket(tournament, from, Math.min(from + 1, rounds));
    const cards = matches
      .filter((match) => match.round === round && match.players.length > 1)
      .map((match) => matchCard(tournament, match));
    return h(".matches", null, pageOf(cards, 10, now));
  }
  if (tournament) return standings(tournament, pageOf(tournament.standings, 10, tournament.status === "finished" ? 0 : now));
  const rows = leaderboard.players.map((rating, index) => ({
    key: rating.player,
    cells: [index + 1, userText(rating.name), h("b", null, ratingOf(rating))],
  }));
  return (
    rows.length > 0 && [
      h("h2", null, `${t("leaderboard.title")} · ${gameName(leaderboard)}`),
      table(["table.rank", "table.name", "table.rating"], rows),
    ]
  );
}

/** Phones lock between rounds, so the wall calls those who are awaited. @param {Wire.Tournament | null} tournament @param {number} now */
function calls(tournament, now) {
  const absent = tournament?.matches.flatMap((match) => match.absent) ?? [];
  if (!tournament || absent.length === 0) return null;
  const names = pageOf(absent, 6, now * 2).map((player) => h("b", { key: player }, userText(entrantName(tournament, player))));
  return h(".calls", null, h("span", null, t("wall.calling", { n: absent.length })), names);
}

/** @param {import("../wall/cheers.js").Win[]} wins */
const cheer = (wins) =>
  wins.map(({ key, name, other }) =>
    h("p.cheer", { key }, icon("trophy"), h("span", null, phrase("wall.beats", { name, other }))),
  );
