// A guest's one page for a whole evening. The page is drawn from the latest frame alone, so a guest
// who opens it late sees the same as one who has had it open all along.

import { audienceCard, followAudience, isInAudience } from "../evening/audience.js";
import { awardList } from "../evening/awards.js";
import { keepUpWithLesson } from "../evening/lesson.js";
import { claimCard } from "../evening/returning.js";
import { countsChoice } from "../evening/season.js";
import { dateOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { phrase, t } from "../lib/i18n.js";
import { hostToken, me } from "../lib/identity.js";
import { eveningOfPage } from "../lib/links.js";
import { moreAbout, progressNow, teamsCard } from "../tournament/about.js";
import { myPlace, returningButton } from "../tournament/entry.js";
import { fetchKeepsake, keepsakeCard } from "../tournament/keepsake.js";
import { anotherGame } from "../tournament/next.js";
import { followViewer, heading, viewer } from "../tournament/page.js";
import { results, showTablesOf } from "../tournament/results.js";
import { tournamentScreen } from "../tournament/screen.js";
import { podium } from "../tournament/tables.js";
import { announcement, showTeamColour } from "../tournament/teams.js";
import { card, chips } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { gamesName } from "../ui/lists.js";
import { redraw, show } from "../ui/shell.js";

const code = eveningOfPage();
// The link may have had the play-off's code.
history.replaceState(history.state, "", new URL(`t/${code}`, document.baseURI));

/** @type {Feed<Wire.EveningScreen>} */
const feed = new Feed("evening", update, () => ({ query: `tournament=${code}&player=${me.player}` }));
/** Whether the guest has switched from the play-off's table to the arena's. */
let turnedToArena = false;
/** The name of the earlier guest that this page has last asked the host to be taken for. */
let claimedName = "";

/**
 * The part of the evening, arena or play-off, whose tables the guest sees.
 * @param {Wire.EveningScreen} frame
 */
const partOnShow = ({ part, arena }) => (turnedToArena && arena ? arena : part);

function update() {
  const frame = feed.latest;
  if (frame) {
    claimedName = frame.part.mine || frame.claim?.declined ? "" : (frame.claim?.name ?? claimedName);
    keepUpWithLesson(frame);
    followAudience(frame);
    showTablesOf(partOnShow(frame).tournament);
    if (frame.is_revealed) fetchKeepsake(code, [viewer, frame.part.mine?.name, frame.arena?.mine?.name, frame.podium]);
  }
  showTeamColour(frame?.arena ?? frame?.part);
  redraw();
}

followViewer(feed, code);
show(() => tournamentScreen(feed, (frame) => ({ title: `\u2068${nameOf(frame)}\u2069`, main: page(frame) })));

/** @param {Wire.EveningScreen} frame */
function nameOf({ part }) {
  return part.name || t("evening.name");
}

/** @param {Wire.EveningScreen} frame */
const dateIn = ({ part }) => dateOf(part.evening_began_at ?? "");

/**
 * A line that names the evening's stage, such as the warm-up, and says how far its arena or
 * play-off has got.
 * @param {Wire.EveningScreen} frame
 */
function progressLine(frame) {
  const { part, step } = frame;
  return [t(`evening.now.${step}`), part.status !== "finished" && progressNow(part)].filter(Boolean).join(" · ");
}

/** @param {Wire.EveningScreen} frame */
function page(frame) {
  const { part, arena, step, is_revealed, claim } = frame;
  // Once entries have closed, there is no form that asks whether they have been here before.
  const isStranger = !part.mine && !arena?.mine && (part.status === "finished" || Boolean(part.play_off_of));
  // Until the wall has shown the podium, a finished table would give it away.
  const awaitsWall = part.status === "finished" && !is_revealed;
  return h(
    ".sheet.wide",
    null,
    heading(feed, part, {
      title: nameOf(frame),
      terms: `${dateIn(frame)} · ${gamesName(isInAudience(frame) ? part : (arena ?? part))}`,
      progress: progressLine(frame),
    }),
    h(
      ".stack.own",
      null,
      announcement(frame),
      nextEvening(frame),
      crowdGame(frame),
      awaitsWall && h("p.card", { role: "status" }, t("evening.lookUp")),
      claim && claimCard(claim),
      !claim &&
        part.takes_entries &&
        claimedName === me.name &&
        h("p.announcement", { role: "status" }, phrase("returning.welcome", { name: me.name })),
      isInAudience(frame) && audienceCard(frame),
      is_revealed ? ending(frame) : !claim && myPlace(part),
      isStranger && !claim && step !== "over" && returningButton(part),
      hostToken() && step !== "over" && h("a.button", { href: "remote" }, t("evening.remote")),
      step === "over" && !frame.next && anotherGame(part),
    ),
    h(
      ".stack.results",
      null,
      !awaitsWall && [teamsCard(arena ?? part), arena && partChoice(), results(partOnShow(frame))],
      moreAbout(partOnShow(frame)),
    ),
  );
}

/**
 * A link to the evening that the host has started after this one.
 * @param {Wire.EveningScreen} frame
 */
function nextEvening({ next }) {
  return (
    next &&
    card(t("evening.another"), { "data-urgent": true }, h("a.button.primary.big", { href: `t/${next}` }, t("evening.join")))
  );
}

/** A link to the game in which the crowd plays the champion. @param {Wire.EveningScreen} frame */
function crowdGame({ step, crowd_room, is_champion }) {
  if (!crowd_room) return step === "crowd" && h("p.card", null, t("evening.crowdClosed"));
  const label = t(is_champion ? "evening.playCrowd" : "evening.vote");
  return card(
    t("call.crowd"),
    { "data-urgent": true },
    h("a.button.primary.big", { href: `r/${crowd_room}?back` }, icon("friend"), label),
  );
}

/** @param {Wire.EveningScreen} frame */
function ending(frame) {
  return [
    keepsakeCard(`${nameOf(frame)} · ${dateIn(frame)}`, frame.season),
    frame.podium ? podium(frame.podium) : h("p.card", null, t("tournament.noChampion")),
    frame.awards && card(t("award.all"), null, awardList(frame.awards)),
    frame.counts_in && h("a.button", { href: `season?season=${frame.counts_in}` }, t("season.table")),
    hostToken() && countsChoice(frame),
  ];
}

function partChoice() {
  return chips("part", t("evening.table"), /** @type {const} */ (["play_off", "arena"]), {
    chosen: turnedToArena ? "arena" : "play_off",
    label: (part) => t(`evening.now.${part}`),
    onChoose(part) {
      turnedToArena = part === "arena";
      update();
    },
  });
}
