// The page of a tournament that is not part of an evening, for entrants, onlookers and its
// organiser.

import { personName, titleOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { phrase, t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { pageSubject } from "../lib/links.js";
import { invitationCard, moreAbout, progressNow, teamsCard } from "../tournament/about.js";
import { myPlace } from "../tournament/entry.js";
import { fetchKeepsake, keepsakeCard } from "../tournament/keepsake.js";
import { management } from "../tournament/manage.js";
import { whatNext } from "../tournament/next.js";
import { followViewer, heading, viewer } from "../tournament/page.js";
import { results } from "../tournament/results.js";
import { tournamentScreen } from "../tournament/screen.js";
import { podium } from "../tournament/tables.js";
import { announcement, showTeamColour } from "../tournament/teams.js";
import { gamesName } from "../ui/lists.js";
import { redraw, show } from "../ui/shell.js";

/** @type {Feed<Wire.PlaceScreen>} */
const feed = new Feed("place", update, () => ({ query: `tournament=${pageSubject()}&player=${me.player}` }));

function update() {
  const place = feed.latest;
  if (place?.status === "finished") fetchKeepsake(place.tournament, [viewer, place.mine?.name, place.play_off]);
  showTeamColour(place);
  redraw();
}

followViewer(feed, pageSubject());
show(() => tournamentScreen(feed, (frame) => ({ title: `\u2068${titleOf(frame)}\u2069`, main: page(frame) })));

/** @param {Wire.PlaceScreen} tournament */
function page(tournament) {
  const link = tournament.play_off_of && h("a", { href: `t/${tournament.play_off_of}` }, t("playOff.seeds"));
  return h(
    ".sheet.wide",
    null,
    heading(feed, tournament, { title: titleOf(tournament), progress: progressNow(tournament), link }),
    h(
      ".stack.own",
      null,
      announcement(tournament),
      tournament.status === "finished" && [
        keepsakeCard(`${titleOf(tournament)} · ${gamesName(tournament)}`),
        outcome(tournament),
      ],
      myPlace(tournament),
      management(tournament),
      whatNext(tournament),
      invitationCard(tournament),
    ),
    h(".stack.results", null, teamsCard(tournament), results(tournament), moreAbout(tournament)),
  );
}

/**
 * The podium of a finished tournament, or a note that a play-off decides the champion.
 * @param {Wire.PlaceScreen} tournament
 */
function outcome({ podium: best = [], play_off }) {
  if (!best[0]) return h("p.card", null, t("tournament.noChampion"));
  if (!play_off) return podium(best);
  return h("section.card", null, h("p", null, phrase("playOff.decides", { name: personName(best[0]) })));
}
