// The remote: the page from which the host starts an evening and takes it through its steps.

import { countsChoice } from "../evening/season.js";
import { approvals } from "../host/approvals.js";
import { claimsCard } from "../host/claims.js";
import { eveningForm, serverSettings } from "../host/evening_form.js";
import { HostFeed, outageNote } from "../host/sign_in.js";
import { askToEnd, endLabel, stepButtons } from "../host/step_buttons.js";
import { STEPS } from "../host/steps.js";
import { api } from "../lib/api.js";
import { dateOf, personName } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { phrase, t } from "../lib/i18n.js";
import { hostToken } from "../lib/identity.js";
import { followInviteAddress } from "../lib/invite_address.js";
import { shareURL } from "../lib/links.js";
import { followSelf } from "../me/self.js";
import { organiserControls } from "../tournament/controls.js";
import { downloads } from "../tournament/downloads.js";
import { managedLists } from "../tournament/manage_lists.js";
import { figure } from "../tournament/progress.js";
import { entrantTags } from "../tournament/tables.js";
import { announcement, teamBars } from "../tournament/teams.js";
import { ask } from "../ui/ask.js";
import { clock } from "../ui/clock.js";
import { button, card } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { openMenu, redraw, show } from "../ui/shell.js";

/** @import { Send } from "../tournament/manage.js" */
/** @typedef {import("../lib/feed.js").Feed<Wire.RemoteScreen>} RemoteFeed */

/** @type {HostFeed<Wire.RemoteScreen>} */
const hostFeed = new HostFeed("remote");
followInviteAddress(redraw);
// The host is needed here, so a call is followed only at its last chance.
followSelf({ isBusy: () => true });
show(() =>
  hostFeed.screen((frame, feed) => {
    const { evening, now } = frame;
    const content = evening && now && evening.step !== "over" ? remote(feed, frame, evening, now) : betweenEvenings(frame);
    return { title: t("evening.remote"), main: h(".sheet", null, content) };
  }),
);

/**
 * The host's remote control while no evening is on: the last evening's results, and the form for
 * the next.
 * @param {Wire.RemoteScreen} frame
 */
const betweenEvenings = (frame) => [
  h("h1", null, t("evening.remote")),
  frame.evening && resultsCard(frame.evening),
  eveningForm(frame),
  h("a.button.quiet", { href: "host" }, t("host.title")),
];

/** @param {Wire.Evening} evening */
function resultsCard(evening) {
  const { name, began_at, podium: [champion] = [], rehearsal } = evening;
  const winner = champion && h("p.winner", null, phrase("tournament.champion", { name: personName(champion) }));
  const openDownloads = () => openMenu(t("table.downloads"), downloads(evening.evening));
  return h(
    "section.card",
    { key: "results" },
    h("h2", null, userText(name || t("evening.name")), ` · ${dateOf(began_at)}`),
    winner,
    !rehearsal && countsChoice(evening),
    h(
      ".row.wraps",
      null,
      button(t("table.downloads"), openDownloads, { icon: "down" }),
      h("a.button", { href: "season" }, t("season.title")),
    ),
  );
}

/**
 * The host's remote control during an evening. `now` is the evening's current part: its arena or
 * play-off.
 * @param {RemoteFeed} feed
 * @param {Wire.RemoteScreen} frame
 * @param {Wire.Evening} evening
 * @param {Wire.PlaceScreen} now
 */
function remote(feed, frame, evening, now) {
  const [{ step }, { status, teams }] = [evening, now];
  /** @type {Send} */
  const send = (method, path, body) => api(method, `tournaments/${now.tournament}${path}`, body, hostToken());
  const dots = STEPS.slice(0, -1).map((each) => h("i", { "data-done": STEPS.indexOf(each) <= STEPS.indexOf(step) }));
  return [
    h(".progress", { "aria-hidden": true }, dots),
    h(
      ".heading",
      { "aria-live": "polite" },
      h("h1", null, t(`evening.now.${step}`), now.paused && h("span.tag", null, t("arena.paused"))),
      feed.connection === "online" ? h("p.muted", null, explanation(evening, now)) : h("p.problem", null, outageNote(feed)),
    ),
    evening.rehearsal && h("p.rehearsal", null, t("rehearsal.about")),
    figures(feed, frame, now),
    stepButtons(frame, evening, now, {
      send,
      isOnline: feed.connection === "online",
      latestCandidates: () => feed.latest?.candidates ?? [],
    }),
    frame.claims && claimsCard(frame.claims),
    organiserControls(now, send),
    announcement(now),
    frame.unapproved && approvals(frame.unapproved),
    teams && teamBars(teams, status !== "open"),
    frame.missing &&
      card(
        t("evening.missing", { n: frame.absent ?? 0 }),
        null,
        h("small", null, t("evening.missingHow")),
        entrantTags(frame.missing),
      ),
    managedLists(now, send),
    card(t("host.settings"), null, serverSettings(frame)),
    (step === "podium" || step === "crowd") && resultsCard(evening),
    h(
      "nav.row.wraps",
      null,
      h("a.button.quiet", { href: "wall", target: "_blank" }, icon("screen"), t("wall.title")),
      h("a.button.quiet", { href: "host" }, t("host.title")),
      endButton(evening, now, send),
    ),
  ];
}

/**
 * The line under the heading, which tells the host what is happening at this step of the evening.
 * @param {Wire.Evening} evening
 * @param {Wire.PlaceScreen} now
 */
function explanation({ step, crowd_room }, { status, left_ms, paused }) {
  if (step === "crowd" && !crowd_room) return t("evening.crowdClosed");
  if (paused) return t("evening.paused");
  if (status === "finished" && (step === "arena" || step === "play_off")) return t("evening.resultsAreIn");
  if (left_ms === 0) return t("arena.lastGames");
  return step === "gather" ? t("evening.how.gather", { address: shareURL("wall") }) : t(`evening.how.${step}`);
}

/** @param {RemoteFeed} feed @param {Wire.RemoteScreen} frame @param {Wire.PlaceScreen} now */
function figures(feed, { know_game = 0, in_play = 0 }, { status, entrants, paused, left_ms, play_off_of, options }) {
  const timeLeft =
    left_ms !== undefined &&
    left_ms > 0 &&
    feed.connection === "online" &&
    clock({ ms: left_ms, runningSince: paused ? null : feed.latestAt });
  return h(
    "dl.figures",
    null,
    figure(play_off_of ? "evening.qualified" : "evening.entered", entrants),
    status === "open" && options.variant !== "classic" && figure("evening.knowGame", know_game),
    status === "running" && figure("evening.inPlay", in_play),
    timeLeft && figure("arena.timeLeft", timeLeft),
  );
}

/**
 * The quiet button that stops an evening early.
 * @param {Wire.Evening} evening
 * @param {Wire.PlaceScreen} now
 * @param {Send} send
 */
function endButton(evening, { status }, send) {
  const cancel = { title: t("evening.cancel"), confirm: t("evening.goOn"), warning: t("evening.cancelling") };
  if (evening.step === "crowd") return null; // the main button ends it
  if (evening.rehearsal || status === "running") return button(endLabel(evening), () => askToEnd(evening), { kind: "quiet" });
  return status === "open" && button(cancel.title, () => ask(cancel, () => send("DELETE", "")), { kind: "quiet" });
}
