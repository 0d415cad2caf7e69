// The wall's moments: its countdowns, a change of lead, a streak and the podium, each with its
// sound.

import { personName } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { phrase } from "../lib/i18n.js";
import { play } from "../lib/sound.js";
import { soleLeader } from "../tournament/teams.js";
import { face } from "../ui/face.js";
import { icon } from "../ui/icons.js";
import { andRedraw, redraw } from "../ui/shell.js";

const MOMENT_MS = 3500;
/**
 * The least time between news flashes on the wall, so that a close race does not keep hiding the
 * games.
 */
const BETWEEN_MOMENTS_MS = 12_000;
const LAST_SECONDS = 10;
const STREAK_WORTH_TELLING = 3;
/** The time between the podium's sounds. The styles reveal its places at the same pace. */
const PODIUM_STEP_MS = 2000;

/** @import { Child } from "../lib/dom.js" */

/**
 * A moment is a piece of news that lies over the wall for a few seconds.
 * @typedef {{ who: Child, words: Child, team?: number, leader?: string }} Moment
 */

/**
 * @typedef {object} Shown
 * @property {Moment | null} moment is on the wall now
 * @property {number} momentAt is when the last moment began, by performance.now()
 * @property {string} leader is the name of the last team or player to have led alone
 * @property {string} cheered is the key of the newest win that has had its sound
 * @property {string} podiumOf is the code of the tournament whose podium is on the wall, or ""
 * @property {string} announced is the award or the new game that has had its sound, or ""
 * @property {number} count is the countdown's seconds: positive before an arena's start, negative
 *   before its end, and 0 if there is no countdown
 * @property {number} ticking is the timer for the countdown's next second
 */

/** @type {Shown} */
const shown = {
  moment: null,
  momentAt: Number.NEGATIVE_INFINITY,
  leader: "",
  cheered: "",
  podiumOf: "",
  announced: "",
  count: 0,
  ticking: 0,
};

/** Shows a news flash over the wall, unless the last one was too recent. @param {Moment} wanted */
function begin(wanted) {
  if (performance.now() - shown.momentAt < BETWEEN_MOMENTS_MS) return;
  [shown.moment, shown.momentAt] = [wanted, performance.now()];
  play("arrival");
  setTimeout(
    andRedraw(() => {
      shown.moment = null;
    }),
    MOMENT_MS,
  );
}

/** @param {Wire.Projection} frame */
function noteLead({ tournament, teams, standings: [first, second] = [] }) {
  const team = teams && soleLeader(teams);
  const person = !teams && first && first.points > (second?.points ?? 0) && first;
  const name = team ? team.name : person && personName(person);
  // The lead that the moment announces is already lost.
  if (shown.moment?.leader && shown.moment.leader !== name) shown.moment = null;
  if (tournament?.status !== "running") shown.leader = "";
  if (tournament?.status !== "running" || !name || name === shown.leader) return;
  if (shown.leader)
    begin({
      who: person ? face(person, true) : icon("flag"),
      words: phrase("wall.leads", { name }),
      team: team?.team,
      leader: name,
    });
  shown.leader = name;
}

/** @param {Wire.Projection} frame */
function noteCheers({ cheers = [] }) {
  if (!cheers[0] || cheers[0].key === shown.cheered) return;
  shown.cheered = cheers[0].key;
  play("notice");
  const { winner, streak = 0 } = cheers.find(({ streak = 0 }) => streak >= STREAK_WORTH_TELLING) ?? {};
  if (winner)
    begin({ who: face(winner, true), words: phrase("wall.streak", { name: personName(winner), n: streak }), team: winner.team });
}

/** @param {Wire.Projection} frame */
function notePodium({ tournament, podium }) {
  const code = (podium && tournament?.tournament) ?? "";
  if (code === shown.podiumOf) return;
  shown.podiumOf = code;
  for (const place of podium?.keys() ?? []) {
    setTimeout(() => shown.podiumOf === code && play(place === 0 ? "win" : "start"), (3 - place) * PODIUM_STEP_MS);
  }
}

/** @param {Wire.Projection} frame */
function noteAwardOrRule({ award, tournament }) {
  const subject = award?.kind ?? (tournament?.shows_rule ? `game ${tournament.options.variant}` : "");
  if (subject && subject !== shown.announced) play("arrival");
  shown.announced = subject;
}

/**
 * Updates the countdown, and sets a timer for its next second. Until an arena starts, its time left
 * is more than its length, and the difference is the time to the start.
 * @param {import("../lib/feed.js").Feed<Wire.Projection>} feed
 */
function tick(feed) {
  clearTimeout(shown.ticking);
  const { left_ms, tournament } = feed.latest ?? {};
  const runs = left_ms && !tournament?.paused && feed.connection === "online";
  const left = runs ? left_ms - (performance.now() - feed.latestAt) : 0;
  const toStart = left - (tournament?.duration_ms ?? 0);
  const seconds = Math.ceil(Math.max(0, toStart > 0 ? toStart : left) / 1000);
  const before = shown.count;
  shown.count = toStart > 0 ? seconds : seconds <= LAST_SECONDS ? -seconds : 0;
  if (shown.count !== before && runs) play(shown.count ? "X" : "start");
  if (shown.count !== before) redraw();
  if (left > 0) shown.ticking = setTimeout(() => tick(feed), (left % 1000) + 1);
}

/**
 * Starts the wall's countdowns, news flashes and sounds that the latest frame calls for.
 * @param {import("../lib/feed.js").Feed<Wire.Projection>} feed
 */
export function noteFrame(feed) {
  tick(feed);
  if (!feed.latest) return;
  noteLead(feed.latest);
  noteCheers(feed.latest);
  noteAwardOrRule(feed.latest);
  notePodium(feed.latest);
}

/**
 * The countdown or news flash that lies over the wall, if any. The countdown of an arena's last
 * seconds leaves the games in sight.
 */
export function overlay() {
  const { count, moment } = shown;
  if (count) return h(".countdown", { "data-start": count > 0, "aria-hidden": true }, h("b", { key: count }, Math.abs(count)));
  return moment && h(".moment", { role: "status", "data-team": moment.team?.toString() }, moment.who, h("b", null, moment.words));
}
