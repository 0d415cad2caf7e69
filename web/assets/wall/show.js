// The wall's moments: its countdowns, a change of lead, a streak and the podium, each with its sound.

import { personName } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { phrase } from "../lib/i18n.js";
import { play } from "../lib/sound.js";
import { soleLeader } from "../tournament/teams.js";
import { face } from "../ui/face.js";
import { icon } from "../ui/icons.js";
import { andRedraw, redraw } from "../ui/shell.js";

const MOMENT_MS = 3500;
/** A close race must not hide the games. */
const BETWEEN_MOMENTS_MS = 12_000;
const LAST_SECONDS = 10;
const STREAK_WORTH_TELLING = 3;
/** The styles reveal the podium at the same pace. */
const PODIUM_STEP_MS = 2000;

/** @type {{ who: import("../lib/dom.js").Child, words: import("../lib/dom.js").Child, team?: number, leader?: string } | null} */
let moment = null;
let momentAt = Number.NEGATIVE_INFINITY;
let leader = "";
let cheered = "";
let podiumOf = "";
let count = 0;
let ticking = 0;

/** @param {NonNullable<typeof moment>} wanted */
function begin(wanted) {
  if (performance.now() - momentAt < BETWEEN_MOMENTS_MS) return;
  [moment, momentAt] = [wanted, performance.now()];
  play("arrival");
  setTimeout(
    andRedraw(() => {
      moment = null;
    }),
    MOMENT_MS,
  );
}

/** @param {Wire.Projection} frame */
function noteLead({ tournament, teams, standings: [first, second] = [] }) {
  const team = teams && soleLeader(teams);
  const person = !teams && first && first.points > (second?.points ?? 0) && first;
  const name = team ? team.name : person && personName(person);
  if (moment?.leader && moment.leader !== name) moment = null; // it is no longer true
  if (tournament?.status !== "running") leader = "";
  if (tournament?.status !== "running" || !name || name === leader) return;
  if (leader)
    begin({
      who: person ? face(person, true) : icon("flag"),
      words: phrase("wall.leads", { name }),
      team: team?.team,
      leader: name,
    });
  leader = name;
}

/** @param {Wire.Projection} frame */
function noteCheers({ cheers = [] }) {
  if (!cheers[0] || cheers[0].key === cheered) return;
  cheered = cheers[0].key;
  play("notice");
  const { winner, streak = 0 } = cheers.find(({ streak = 0 }) => streak >= STREAK_WORTH_TELLING) ?? {};
  if (winner)
    begin({ who: face(winner, true), words: phrase("wall.streak", { name: personName(winner), n: streak }), team: winner.team });
}

/** @param {Wire.Projection} frame */
function notePodium({ tournament, podium }) {
  const code = (podium && tournament?.tournament) ?? "";
  if (code === podiumOf) return;
  podiumOf = code;
  for (const place of podium?.keys() ?? []) {
    setTimeout(() => podiumOf === code && play(place === 0 ? "win" : "start"), (3 - place) * PODIUM_STEP_MS);
  }
}

/** An arena's time left is more than its length until it starts. @param {import("../lib/feed.js").Feed<Wire.Projection>} feed */
function tick(feed) {
  clearTimeout(ticking);
  const { left_ms, tournament } = feed.latest ?? {};
  const runs = left_ms && !tournament?.paused && feed.connection === "online";
  const left = runs ? left_ms - (performance.now() - feed.latestAt) : 0;
  const toStart = left - (tournament?.duration_ms ?? 0);
  const seconds = Math.ceil(Math.max(0, toStart > 0 ? toStart : left) / 1000);
  const before = count;
  count = toStart > 0 ? seconds : seconds <= LAST_SECONDS ? -seconds : 0;
  if (count !== before && runs) play(count ? "X" : "start");
  if (count !== before) redraw();
  if (left > 0) ticking = setTimeout(() => tick(feed), (left % 1000) + 1);
}

/** @param {import("../lib/feed.js").Feed<Wire.Projection>} feed */
export function noteFrame(feed) {
  tick(feed);
  if (!feed.latest) return;
  noteLead(feed.latest);
  noteCheers(feed.latest);
  notePodium(feed.latest);
}

/** It lies over the wall. The last seconds leave the games in sight. */
export function overlay() {
  if (count) return h(".countdown", { "data-start": count > 0, "aria-hidden": true }, h("b", { key: count }, Math.abs(count)));
  return moment && h(".moment", { role: "status", "data-team": moment.team?.toString() }, moment.who, h("b", null, moment.words));
}
