import { durationOf, personName, rulesIn, rulesOf, titleOf } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { explain, phrase, t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { pageSubject, shareURL } from "../lib/links.js";
import { followEvent, followSelf } from "../me/self.js";
import { arenaClock } from "../tournament/arena.js";
import { downloads } from "../tournament/downloads.js";
import { myPlace } from "../tournament/entry.js";
import { fetchKeepsake, keepsakeCard } from "../tournament/keepsake.js";
import { management } from "../tournament/manage.js";
import { noTournament } from "../tournament/missing.js";
import { whatNext } from "../tournament/next.js";
import { results, tablesFeed } from "../tournament/results.js";
import { podium } from "../tournament/tables.js";
import { announcement, race, wearTeam } from "../tournament/teams.js";
import { keepUpWithLesson } from "../tournament/waiting.js";
import { button, card } from "../ui/controls.js";
import { gameName, progressOf } from "../ui/lists.js";
import { linkToShare, qrCode } from "../ui/share.js";
import { andRedraw, loading, openMenu, redraw, show } from "../ui/shell.js";

/** @type {Feed<Wire.PlaceScreen>} */
const feed = new Feed("place", update, () => ({ query: `tournament=${pageSubject()}&player=${me.player}` }));
/** The player whom the feeds were asked about. On a first visit the public id is not known yet. */
let viewer = me.player;

/** The wall takes this long to reveal a podium, which a phone must not give away. */
const REVEAL_MS = 6500;
let stepBefore = "";
let isRevealing = false;

/** @param {Wire.PlaceScreen} place */
function waitForReveal({ step }) {
  const reveal = andRedraw(() => {
    isRevealing = false;
  });
  if (step === "podium" && stepBefore && stepBefore !== step) {
    isRevealing = true;
    setTimeout(reveal, REVEAL_MS);
  }
  stepBefore = step ?? "";
}

function update() {
  if (feed.latest) {
    waitForReveal(feed.latest);
    keepUpWithLesson(feed.latest);
    fetchKeepsake(feed.latest, viewer);
  }
  wearTeam(feed.latest);
  redraw();
}

function followViewer() {
  if (viewer === me.player) return;
  viewer = me.player;
  feed.follow();
  tablesFeed.follow();
}

followSelf({ onChange: followViewer, isWaitingRoom: () => true });
followEvent(pageSubject());

const isOffline = () => [feed, tablesFeed].some(({ connection }) => connection === "offline");

show(() => {
  const { latest, connection, refusal } = feed;
  if (connection === "ended") return noTournament(refusal);
  if (!latest) return loading(connection === "offline" ? explain(refusal) : t("app.connecting"));
  return { title: `\u2068${titleOf(latest)}\u2069`, main: page(latest) };
});

/** @param {Wire.PlaceScreen} tournament */
function page(tournament) {
  const { tournament: code, status } = tournament;
  const isOver = status === "finished";
  const awaitsHost = isOver && (isRevealing || tournament.step === "arena" || tournament.step === "play_off");
  const title = t(isOver ? "tournament.shareResults" : "tournament.share");
  const showRules = () => openMenu(t("how.title"), rules(tournament));
  return h(
    ".sheet.wide",
    null,
    heading(tournament),
    h(
      ".stack.own",
      null,
      announcement(tournament),
      awaitsHost && h("p.card", { role: "status" }, t("evening.lookUp")),
      isOver && !awaitsHost && [keepsakeCard(tournament), outcome(tournament)],
      myPlace(tournament),
      management(tournament),
      !awaitsHost && whatNext(tournament),
      status === "open" && card(title, null, waysIn(tournament)),
    ),
    h(
      ".stack.results",
      null,
      tournament.teams && card(t("teams.title"), null, race(tournament.teams, status !== "open"), teamRule(tournament)),
      !awaitsHost && results(tournament),
      h(
        "nav.row.wraps",
        null,
        button(t("how.title"), showRules, { kind: "quiet", icon: "bulb" }),
        status !== "open" && [
          button(title, () => openMenu(title, waysIn(tournament)), { kind: "quiet", icon: "share" }),
          button(t("table.downloads"), () => openMenu(t("table.downloads"), downloads(code)), { kind: "quiet", icon: "down" }),
        ],
      ),
    ),
  );
}

/** @param {Wire.PlaceScreen} tournament */
const teamRule = ({ team_best: n }) => h("small", null, n ? t("teams.bestCount", { n }) : t("teams.allCount"));

/** @param {Wire.PlaceScreen} tournament */
const waysIn = ({ tournament: code, listed }) => [
  qrCode(`tournaments/${code}/qr.png`),
  linkToShare(t("invite.link"), shareURL(`t/${code}`)),
  !listed && h("p.muted", null, t("tournament.unlisted")),
];

/** @param {Wire.PlaceScreen} tournament */
function outcome({ podium: best = [], play_off }) {
  if (!best[0]) return h("p.card", null, t("tournament.noChampion"));
  if (!play_off) return podium(best);
  return h("section.card", null, h("p", null, phrase("playOff.decides", { name: personName(best[0]) })));
}

/** @param {Wire.PlaceScreen} tournament */
function heading(tournament) {
  const { format, options, duration_ms, paused, left_ms, play_off_of } = tournament;
  const about = [
    t(`format.${format}`),
    duration_ms && durationOf(duration_ms),
    gameName(options),
    !options.rated && t("tournament.unrated"),
  ];
  const progress = left_ms === 0 ? t("arena.lastGames") : progressOf(tournament);
  const timeLeft = arenaClock(feed, paused);
  return h(
    ".heading",
    null,
    h("h1", null, userText(titleOf(tournament))),
    h(
      "p.muted",
      null,
      about.filter(Boolean).join(" · "),
      play_off_of && [" · ", h("a", { href: `t/${play_off_of}` }, t("playOff.seeds"))],
    ),
    h("p", { "aria-live": "polite" }, h("b", null, isOffline() ? t("room.offline") : progress)),
    timeLeft && h("p.time-left", null, t("arena.timeLeft"), timeLeft),
  );
}

/** @param {Wire.PlaceScreen} tournament */
function rules({ format, options, no_show_ms, tie_break, bronze, seeding, games_per_match }) {
  const time = durationOf(no_show_ms);
  const lines = [
    rulesOf(rulesIn(options)),
    t(`how.${format}`, { games: games_per_match }),
    seeding === "rating" && t("how.seeded"),
    bronze && t("how.bronze"),
    t(`how.${format}.ties`),
    tie_break &&
      tie_break !== options.variant &&
      `${t("how.tieBreak", { game: t(`variant.${tie_break}`) })} ${t(`rules.${tie_break}`)}`,
    t(format === "arena" ? "how.arena.absence" : "how.noShow", { time }),
  ];
  return lines.map((line) => line && h("p", null, line));
}
