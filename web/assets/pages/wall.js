// The wall: the page for a projector, which shows the games, the standings and how to join.

import { audienceReactions, followReactions } from "../evening/reactions.js";
import { personName, rulesIn, rulesOf, titleOf } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { phrase, t } from "../lib/i18n.js";
import { hostToken } from "../lib/identity.js";
import { followInviteAddress } from "../lib/invite_address.js";
import { isOffNetwork, shareURL } from "../lib/links.js";
import { awaitsTap } from "../lib/sound.js";
import { followSelf } from "../me/self.js";
import { arenaClock } from "../tournament/arena.js";
import { lineUp, ruleCard } from "../tournament/rule_card.js";
import { tournamentScreen } from "../tournament/screen.js";
import { bracket, entrantTags, fittedPerson, matchCard, standings, widthOf } from "../tournament/tables.js";
import { announcement, teamBars } from "../tournament/teams.js";
import { face } from "../ui/face.js";
import { markIcon } from "../ui/icons.js";
import { gameName, progressOf, recordOf, table } from "../ui/lists.js";
import { qrCode } from "../ui/share.js";
import { redraw, show } from "../ui/shell.js";
import { crowdGame, crowdTitle, followCrowd } from "../wall/crowd.js";
import { awardShow, ceremony, closingScreen, seasonLeaders } from "../wall/ending.js";
import { final, game } from "../wall/games.js";
import { lessonOnWall, playLesson } from "../wall/lesson.js";
import { picking } from "../wall/picks.js";
import { noteFrame, overlay } from "../wall/show.js";

/**
 * The feed of what the wall (the big screen) shows. The server chooses the games and turns the
 * pages, so this script only draws the frames.
 * @type {Feed<Wire.Projection>}
 */
const feed = new Feed("wall", update, () => ({ query: location.search.slice(1) }));

function update() {
  const { crowd = "", evening = "", tournament, picks } = feed.latest ?? {};
  followCrowd(crowd);
  followReactions(picks ? evening : "");
  playLesson(tournament?.status === "open" && tournament.options.variant !== "classic" ? tournament.options.variant : undefined);
  noteFrame(feed);
  redraw();
}

followInviteAddress(redraw);
show(() => tournamentScreen(feed, (frame) => ({ title: t("wall.title"), main: wall(frame) })));

// A call to the host's own game must not take the projector away from the wall.
if (!hostToken()) followSelf();

// The laptop must not dim the projector. Browsers allow this on localhost and https.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
addEventListener("click", () => {
  stayAwake(); // Safari grants a wake lock only after a tap
  setTimeout(redraw, 300); // by then the tap has also allowed sound
});

/** Asks for the tap that allows sound, and warns if the screen cannot be kept awake. */
function setUpNote() {
  const awake = !navigator.wakeLock && t("wall.mayDim", { address: `localhost:${location.port}/wall` });
  return awaitsTap() && h("button.button.set-up", null, t("wall.tapForSound"), awake && h("small", null, awake));
}

/** @param {Wire.Projection} frame */
function wall(frame) {
  const { tournament, crowd } = frame;
  if (frame.closing) return closingScreen(frame.closing, frame.season, joining(frame));
  if (frame.award) return awardShow(frame.award);
  if (frame.podium && tournament && !crowd) return ceremony(frame, frame.podium, tournament);
  const side = sidePanel(frame);
  const title = tournament ? titleOf(tournament) : t("wall.comePlay");
  return h(
    ".wall",
    { "data-step": tournament?.status === "open" && (tournament.step ?? "gather"), "data-playing": hasBegun(frame) },
    h(
      ".heading",
      null,
      h("h1", { "--letters": crowd ? 40 : widthOf(title) }, crowd ? crowdTitle() : userText(title)),
      h("p", null, statusOf(frame)),
    ),
    joining(frame),
    h(".centre", { class: !side && "alone" }, centre(frame)),
    side && h(".side", null, side),
    setUpNote(),
    h(".ticker", { key: "ticker", "aria-live": "polite" }, ticker(frame)),
    overlay(),
    tournament?.shows_rule && ruleCard(tournament.options),
    frame.picks && audienceReactions.view(),
  );
}

/**
 * Whether play has begun, so that the games need the room more than the QR code does.
 * @param {Wire.Projection} frame
 */
const hasBegun = ({ tournament, evening }) => (tournament ? tournament.status !== "open" : Boolean(evening));

/**
 * The wall's bottom line: an announcement, a pause, or else the missing players and the latest
 * wins. With none of those, it shows the game's rules.
 * @param {Wire.Projection} frame
 */
function ticker(frame) {
  const { tournament, cheers } = frame;
  if (frame.announcement) return announcement(frame);
  if (tournament?.paused) return h("p.announcement", null, t("series.paused"));
  if (frame.absent || cheers) return [calling(frame), cheers && h(".cheers", null, cheers.map(cheer))];
  if (frame.picks?.some(({ takes_picks, room }) => takes_picks && frame.games.some((shown) => shown.room === room)))
    return h("p.rule", null, t("picks.stillOpen"));
  if (!tournament || (tournament.variants && tournament.status === "open")) return null;
  const tieBreak = tieBreakOnShow(frame);
  const game = tieBreak ?? rulesIn(tournament.options);
  const name = t(`variant.${game.variant}`);
  return h("p.rule", null, h("b", null, tieBreak ? t("wall.tieBreak", { game: name }) : name), " · ", rulesOf(game));
}

/**
 * Finds a tie-break on the wall: a game of another variant than its tournament's.
 * @param {Wire.Projection} frame
 */
function tieBreakOnShow({ tournament, games }) {
  if (tournament?.variants) return undefined;
  return games.find(
    (room) => room.tournament === tournament?.tournament && room.variant !== (tournament?.options.variant ?? "classic"),
  );
}

/** @param {Wire.Projection} frame */
function statusOf(frame) {
  const { tournament, left_ms, games } = frame;
  if (feed.connection !== "online") return t("room.offline");
  if (!tournament) return null;
  if (tournament.ended_early) return t("wall.endedEarly");
  if (left_ms === 0) return t("wall.lastGames");
  const progress =
    tournament.format === "arena" && tournament.status === "running" && !tournament.paused ? null : progressOf(tournament);
  const tieBreak = tieBreakOnShow(frame);
  const names = [
    (!tieBreak || games.some(({ variant }) => variant !== tieBreak.variant)) &&
      (tournament.status === "open" ? !tournament.variants && gameName(tournament.options) : gameName(tournament.options)),
    tieBreak && t("wall.tieBreak", { game: t(`variant.${tieBreak.variant}`) }),
  ];
  return [[...names, progress].filter(Boolean).join(" · "), arenaClock(feed, tournament.paused)];
}

/**
 * The QR code, address and short code by which a guest joins what the wall shows.
 * @param {Wire.Projection} frame
 */
function joining(frame) {
  const [subject = "", purpose] = targetOfQRCode(frame);
  const code = subject.split("/")[1];
  const address = shareURL("").replace(/^http:\/\/|\/$/g, "");
  return h(
    ".joining",
    null,
    qrCode(`${subject}qr.png${frame.crowd && !frame.evening ? "?watch" : ""}`),
    h(
      "div",
      null,
      h("h2", null, purpose),
      h("p", null, address),
      isOffNetwork() && h("small.problem", null, t("reach.offNetwork")),
      code && h("p", null, t("wall.code"), h("b.code", null, code)),
    ),
  );
}

/**
 * Returns the API path of what the QR code leads to, and the code's caption.
 * @param {Wire.Projection} frame
 */
function targetOfQRCode({ tournament, crowd, evening }) {
  const toJoin = t(tournament?.takes_entries ? "wall.scanToEnter" : "wall.scanToFollow");
  if (evening) return [`tournaments/${evening}/`, crowd ? t("wall.scanToVote") : toJoin];
  if (crowd) return [`rooms/${crowd}/`, t("wall.scanToVote")];
  if (!tournament || tournament.status === "finished") return ["", t("wall.scanToPlay")];
  return [`tournaments/${tournament.tournament}/`, toJoin];
}

/** @param {Wire.Projection} frame */
function centre(frame) {
  const { tournament, games } = frame;
  if (frame.crowd) return crowdGame();
  if (tournament?.status === "open") return gathering(frame, tournament);
  const open = frame.picks?.filter(({ takes_picks }) => takes_picks) ?? [];
  if (open.length > 0 && games.length === 0) return picking(open);
  if (tournament && frame.final) return final(frame, frame.final, feed.connection === "online");
  if (games.length === 0)
    return h(".idle", null, h(".row", null, markIcon("O"), markIcon("X")), h("p", null, whyIdle(tournament)));
  const withScore = tournament?.format !== "arena" || tournament.status !== "running";
  return h(
    ".games",
    { "data-count": games.length },
    games.map((room) => game(frame, room, withScore)),
  );
}

/**
 * The middle of the wall before a tournament starts: who has entered so far.
 * @param {Wire.Projection} frame
 * @param {Wire.TournamentSummary} tournament
 */
const gathering = ({ entrants, teams }, { step }) =>
  h(
    ".gathering",
    { "--name-scale": nameScale(entrants ?? [], teams?.length ?? 0) },
    h("h2", null, t(step === "learn" ? "wall.learn" : step === "warm_up" ? "wall.warmUp" : "wall.gather")),
    teams && teamBars(teams, false),
    entrants && entrantTags(entrants),
  );

/**
 * Returns the factor by which the entrants' names must shrink to fit under the teams' bars. Sizes
 * are in letters: a name's tag has a face, and the wall's styles shrink a name that is longer than
 * 17.
 * @param {Wire.Who[]} entrants
 * @param {number} teams
 */
function nameScale(entrants, teams) {
  const room = 260 - 30 * Math.ceil(teams / 2);
  const needed = entrants.reduce((sum, who) => sum + 6 + Math.min(17, widthOf(personName(who))), 0);
  return Math.min(1, Math.sqrt(room / needed)).toFixed(2);
}

/** @param {Wire.TournamentSummary | undefined} tournament */
function whyIdle(tournament) {
  const awaitsHost = tournament?.step === "arena" || tournament?.step === "play_off";
  if (tournament?.status === "finished") return t(awaitsHost ? "wall.resultsAreIn" : "tournament.noChampion");
  if (tournament?.paused) return t("series.paused");
  return t(tournament?.status === "running" ? "wall.soon" : "wall.idle");
}

/** @param {Wire.Projection} frame */
function sidePanel({ tournament, teams, bracket: columns, matches, standings: rows, leaderboard, season }) {
  if (tournament?.status === "open")
    return lessonOnWall() ?? (tournament.variants && [h("h2", null, t("mix.tonight")), lineUp(tournament.variants)]);
  // It would give the podium away.
  if (tournament?.status === "finished" && tournament.step === "play_off") return null;
  if (tournament && columns) return bracket(columns, tournament);
  if (tournament && (rows || teams)) return [teams && teamBars(teams, true), rows && standings(rows, tournament)];
  if (matches) return h(".matches", null, matches.map(matchCard));
  if (season) return seasonLeaders(season);
  return leaderboard && leaders(leaderboard);
}

/** @param {Wire.Leaderboard} leaderboard */
function leaders(leaderboard) {
  const rows = leaderboard.players.map((rating, index) => ({
    key: rating.player,
    cells: [index + 1, fittedPerson(rating), h("b", null, recordOf(rating))],
  }));
  return [
    h("h2", null, `${t("leaderboard.tonight")} · ${gameName(leaderboard)}`),
    table(["table.rank", "table.name", "table.record"], rows),
  ];
}

/** Names the players whom a match is waiting for. @param {Wire.Projection} frame */
function calling({ absent, calls }) {
  if (!absent || !calls) return null;
  const names = calls.map((who) => h("b", { key: who.name }, fittedPerson(who)));
  return h(".calls", null, h("span", null, t("wall.calling", { n: absent })), names);
}

/** Announces a recent win. @param {Wire.Cheer} win */
function cheer({ key, winner, loser }) {
  const words = phrase("wall.beats", { name: personName(winner), other: personName(loser) });
  return h("p.cheer", { key }, face(winner, true), h("span", null, words));
}
