import { personName, titleOf } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { explain, phrase, t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { pageSubject } from "../lib/links.js";
import { followEvent, followSelf } from "../me/self.js";
import { invitationCard, moreAbout, progressNow, teamsCard, termsOfTournament } from "../tournament/about.js";
import { arenaClock } from "../tournament/arena.js";
import { myPlace } from "../tournament/entry.js";
import { fetchKeepsake, keepsakeCard } from "../tournament/keepsake.js";
import { management } from "../tournament/manage.js";
import { noTournament } from "../tournament/missing.js";
import { whatNext } from "../tournament/next.js";
import { results, tablesFeed } from "../tournament/results.js";
import { podium } from "../tournament/tables.js";
import { announcement, wearTeam } from "../tournament/teams.js";
import { loading, redraw, show } from "../ui/shell.js";

/** @type {Feed<Wire.PlaceScreen>} */
const feed = new Feed("place", update, () => ({ query: `tournament=${pageSubject()}&player=${me.player}` }));
/** The player whom the feeds were asked about. On a first visit the public id is not known yet. */
let viewer = me.player;

function update() {
  const place = feed.latest;
  if (place?.status === "finished") fetchKeepsake(place.tournament, [viewer, place.mine?.name, place.play_off]);
  wearTeam(place);
  redraw();
}

function followViewer() {
  if (viewer === me.player) return;
  viewer = me.player;
  feed.follow();
  tablesFeed.follow();
}

followSelf({ onChange: followViewer, isWaitingRoom: () => true, showsAnnouncement: () => true });
followEvent(pageSubject());

show(() => {
  const { latest, connection, refusal } = feed;
  if (connection === "ended") return noTournament(refusal);
  if (!latest) return loading(connection === "offline" ? explain(refusal) : t("app.connecting"));
  return { title: `\u2068${titleOf(latest)}\u2069`, main: page(latest) };
});

/** @param {Wire.PlaceScreen} tournament */
function page(tournament) {
  return h(
    ".sheet.wide",
    null,
    heading(tournament),
    h(
      ".stack.own",
      null,
      announcement(tournament),
      tournament.status === "finished" && [keepsakeCard(titleOf(tournament), tournament.options), outcome(tournament)],
      myPlace(tournament),
      management(tournament),
      whatNext(tournament),
      invitationCard(tournament),
    ),
    h(".stack.results", null, teamsCard(tournament), results(tournament), moreAbout(tournament)),
  );
}

/** @param {Wire.PlaceScreen} tournament */
function outcome({ podium: best = [], play_off }) {
  if (!best[0]) return h("p.card", null, t("tournament.noChampion"));
  if (!play_off) return podium(best);
  return h("section.card", null, h("p", null, phrase("playOff.decides", { name: personName(best[0]) })));
}

/** @param {Wire.PlaceScreen} tournament */
function heading(tournament) {
  const { paused, play_off_of } = tournament;
  const isOffline = [feed, tablesFeed].some(({ connection }) => connection === "offline");
  const timeLeft = arenaClock(feed, paused);
  return h(
    ".heading",
    null,
    h("h1", null, userText(titleOf(tournament))),
    h(
      "p.muted",
      null,
      termsOfTournament(tournament),
      play_off_of && [" · ", h("a", { href: `t/${play_off_of}` }, t("playOff.seeds"))],
    ),
    h("p", { "aria-live": "polite" }, h("b", null, isOffline ? t("room.offline") : progressNow(tournament))),
    timeLeft && h("p.time-left", null, t("arena.timeLeft"), timeLeft),
  );
}
