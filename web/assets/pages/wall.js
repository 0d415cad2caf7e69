import { personName, titleOf } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { explain, phrase, t } from "../lib/i18n.js";
import { shareURL } from "../lib/links.js";
import { arenaClock } from "../tournament/arena.js";
import { noTournament } from "../tournament/missing.js";
import { bracket, entrantTags, fitted, matchCard, podium, standings } from "../tournament/tables.js";
import { face } from "../ui/face.js";
import { markIcon } from "../ui/icons.js";
import { gameName, progressOf, recordOf, table } from "../ui/lists.js";
import { qrCode } from "../ui/share.js";
import { loading, redraw, show } from "../ui/shell.js";
import { crowdGame, crowdTitle, followCrowd } from "../wall/crowd.js";
import { final, game } from "../wall/games.js";

/** The server chooses the games and turns the pages, so this only draws. @type {Feed<Wire.Projection>} */
const feed = new Feed("wall", update, () => ({ query: location.search.slice(1) }));

function update() {
  followCrowd(feed.latest?.crowd ?? "");
  redraw();
}

show(() => {
  const { latest, connection, refusal } = feed;
  if (connection === "ended") return noTournament(refusal);
  if (!latest) return loading(connection === "offline" ? explain(refusal) : t("app.connecting"));
  return { title: t("wall.title"), main: wall(latest) };
});

// The laptop must not dim the projector. Browsers allow this on localhost and https.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

/** @param {Wire.Projection} frame */
function wall(frame) {
  const { tournament } = frame;
  const side = sidePanel(frame);
  const title = tournament ? userText(titleOf(tournament)) : t("home.title");
  return h(
    ".wall",
    null,
    h(".heading", null, h("h1", null, frame.crowd ? crowdTitle() : title), h("p", null, statusOf(frame))),
    joining(frame),
    h(".centre", { class: !side && "alone" }, centre(frame)),
    side && h(".side", null, side),
    h(".ticker", { "aria-live": "polite" }, calling(frame), frame.cheers?.map(cheer)),
  );
}

/** @param {Wire.Projection} frame */
function statusOf({ tournament, left_ms }) {
  if (feed.connection !== "online") return t("room.offline");
  if (!tournament) return null;
  if (tournament.ended_early) return t("wall.endedEarly");
  return left_ms === 0 ? t("wall.lastGames") : [progressOf(tournament), arenaClock(feed, tournament.paused)];
}

/** @param {Wire.Projection} frame */
function joining(frame) {
  const [subject, purpose] = purposeOfCode(frame);
  const address = shareURL("").replace(/^http:\/\/|\/$/g, "");
  return h(
    ".joining",
    null,
    qrCode(`${subject}qr.png${frame.crowd ? "?watch" : ""}`),
    h("h2", null, purpose),
    h("p", null, address),
  );
}

/** @param {Wire.Projection} frame */
function purposeOfCode({ tournament, crowd }) {
  if (crowd) return [`rooms/${crowd}/`, t("wall.scanToVote")];
  if (!tournament || tournament.status === "finished") return ["", t("wall.scanToPlay")];
  return [`tournaments/${tournament.tournament}/`, t(tournament.takes_entries ? "wall.scanToEnter" : "wall.scanToFollow")];
}

/** @param {Wire.Projection} frame */
function centre(frame) {
  const { tournament, entrants, games } = frame;
  if (frame.crowd) return crowdGame();
  if (frame.podium) return podium(frame.podium);
  if (entrants) return entrantTags(entrants);
  if (tournament && frame.final) return final(frame.final, tournament.games_per_match, games[0], feed.connection === "online");
  if (games.length === 0)
    return h(".idle", null, h(".row", null, markIcon("O"), markIcon("X")), h("p", null, whyIdle(tournament)));
  const withScore = tournament?.format !== "arena" || tournament.status !== "running";
  return h(
    ".games",
    { "data-count": games.length },
    games.map((room) => game(room, withScore)),
  );
}

/** @param {Wire.TournamentSummary | undefined} tournament */
function whyIdle(tournament) {
  if (tournament?.status === "finished") return t("tournament.noChampion");
  if (tournament?.paused) return t("series.paused");
  return t(tournament?.status === "running" && tournament.format !== "arena" ? "wall.soon" : "wall.idle");
}

/** @param {Wire.Projection} frame */
function sidePanel({ tournament, bracket: columns, matches, standings: rows, leaderboard }) {
  if (tournament && columns) return bracket(columns, tournament);
  if (tournament && rows) return standings(rows, tournament);
  if (matches) return h(".matches", null, matches.map(matchCard));
  return leaderboard && leaders(leaderboard);
}

/** @param {Wire.Leaderboard} leaderboard */
function leaders(leaderboard) {
  const rows = leaderboard.players.map((rating, index) => ({
    key: rating.player,
    cells: [index + 1, fitted(rating), h("b", null, recordOf(rating))],
  }));
  return [
    h("h2", null, `${t("leaderboard.tonight")} · ${gameName(leaderboard)}`),
    table(["table.rank", "table.name", "table.record"], rows),
  ];
}

/** @param {Wire.Projection} frame */
function calling({ absent, calls }) {
  if (!absent || !calls) return null;
  const names = calls.map((who) => h("b", { key: who.name }, fitted(who)));
  return h(".calls", null, h("span", null, t("wall.calling", { n: absent })), names);
}

/** @param {Wire.Cheer} win */
function cheer({ key, winner, loser }) {
  const words = phrase("wall.beats", { name: personName(winner), other: personName(loser) });
  return h("p.cheer", { key }, face(winner, true), h("span", null, words));
}
