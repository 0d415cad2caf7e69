import { eveningForm, houseRules } from "../host/evening_form.js";
import { choicesAt, STEPS } from "../host/steps.js";
import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { explain, t } from "../lib/i18n.js";
import { hostToken } from "../lib/identity.js";
import { shareURL } from "../lib/links.js";
import { followSelf } from "../me/self.js";
import { downloads } from "../tournament/downloads.js";
import { askToFinish, inHand } from "../tournament/in_hand.js";
import { managedLists } from "../tournament/manage_lists.js";
import { figure } from "../tournament/progress.js";
import { entrantTags } from "../tournament/tables.js";
import { announcement, race } from "../tournament/teams.js";
import { ask } from "../ui/ask.js";
import { clock } from "../ui/clock.js";
import { button, card } from "../ui/controls.js";
import { person } from "../ui/face.js";
import { icon } from "../ui/icons.js";
import { changePlayer } from "../ui/moderate.js";
import { Settling } from "../ui/settle.js";
import { deadEnd, loading, redraw, show, toastError } from "../ui/shell.js";

/** @import { Call } from "../tournament/manage.js" */

/** @type {Feed<Wire.RemoteScreen>} */
const feed = new Feed("remote", redraw, () => ({ token: hostToken() }));
const settling = new Settling();
const namesSettling = new Settling();

followSelf({ isBusy: () => true }); // the host is needed here
show(() => {
  if (feed.connection === "ended") return deadEnd(t("host.refused"), t("host.refusedDetail"));
  if (!feed.latest) return loading(feed.connection === "offline" ? explain(feed.refusal) : t("app.loading"));
  const { now } = feed.latest;
  return {
    title: t("evening.remote"),
    main: h(".sheet", null, now && now.step !== "over" ? remote(feed.latest, now) : between(feed.latest)),
  };
});

/** Any evening that it has is over. @param {Wire.RemoteScreen} frame */
const between = (frame) => [
  h("h1", null, t(frame.arena ? "evening.now.over" : "evening.remote")),
  frame.arena && card(t("table.downloads"), null, downloads(frame.arena)),
  eveningForm(frame),
  h("a.button.quiet", { href: "host" }, t("host.title")),
];

/** @param {Wire.RemoteScreen} frame @param {Wire.PlaceScreen} now */
function remote(frame, now) {
  const { step = "gather", status, teams } = now;
  /** @type {Call} */
  const call = (method, path, body) => api(method, `tournaments/${now.tournament}${path}`, body, hostToken());
  const dots = STEPS.slice(0, -1).map((each) => h("i", { "data-done": STEPS.indexOf(each) <= STEPS.indexOf(step) }));
  return [
    h(".progress", { "aria-hidden": true }, dots),
    h(
      ".heading",
      { "aria-live": "polite" },
      h("h1", null, t(`evening.now.${step}`), now.paused && h("span.tag", null, t("arena.paused"))),
      h("p.muted", null, feed.connection === "online" ? explanation(now) : t("room.offline")),
    ),
    figures(frame, now),
    nextButtons(frame.arena ?? "", now, call),
    inHand(now, call),
    announcement(now),
    frame.unapproved && approvals(frame.unapproved),
    teams && race(teams, status !== "open"),
    frame.missing &&
      card(
        t("evening.missing", { n: frame.absent ?? 0 }),
        null,
        h("small", null, t("evening.missingHow")),
        entrantTags(frame.missing),
      ),
    managedLists(now, call),
    card(t("host.settings"), null, houseRules(frame)),
    (step === "podium" || step === "crowd") && card(t("table.downloads"), null, downloads(frame.arena ?? "")),
    h(
      "nav.row.wraps",
      null,
      h("a.button.quiet", { href: "wall", target: "_blank" }, icon("screen"), t("wall.title")),
      h("a.button.quiet", { href: "host" }, t("host.title")),
      status === "open" && button(t("evening.cancel"), () => askToCancel(call), { kind: "quiet" }),
    ),
  ];
}

/** @param {Wire.PlaceScreen} now */
function explanation({ step = "gather", status, left_ms, paused }) {
  if (paused) return t("evening.paused");
  if (status === "finished" && (step === "arena" || step === "play_off")) return t("evening.resultsAreIn");
  if (left_ms === 0) return t("arena.lastGames");
  return step === "gather" ? t("evening.how.gather", { address: shareURL("wall") }) : t(`evening.how.${step}`);
}

/** @param {Wire.RemoteScreen} frame @param {Wire.PlaceScreen} now */
function figures({ know_game = 0, in_play = 0 }, { status, entrants, paused, left_ms }) {
  const timeLeft =
    left_ms !== undefined &&
    left_ms > 0 &&
    feed.connection === "online" &&
    clock({ ms: left_ms, runningSince: paused ? null : feed.latestAt });
  return h(
    "dl.figures",
    null,
    figure("evening.entered", entrants),
    status === "open" && figure("evening.knowGame", know_game),
    status === "running" && figure("evening.inPlay", in_play),
    timeLeft && figure("arena.timeLeft", timeLeft),
  );
}

/** @param {string} arena @param {Wire.PlaceScreen} now @param {Call} call */
function nextButtons(arena, now, call) {
  const { next, skipTo } = choicesAt(now);
  const off = settling.isNew(`${now.step} ${next}`) || feed.connection !== "online";
  /** @param {Wire.Step} to */
  const go = (to) => api("POST", `../screens/tournaments/${arena}/step`, { from: now.step, to }, hostToken());
  const primary = { kind: "primary big", once: true, off };
  if (next === "finish") return button(t("evening.finish"), () => askToFinish(call), primary);
  if (now.step === "crowd") {
    const question = { title: t("evening.go.over"), confirm: t("evening.goOn"), warning: t("evening.endsCrowd") };
    return button(question.title, () => ask(question, () => go("over")), primary);
  }
  const skipped = next ?? "play_off";
  return [
    next
      ? button(t(`evening.go.${next}`), () => go(next).catch(toastError), primary)
      : button(t("evening.waitForGames"), () => {}, { ...primary, off: true }),
    skipTo && skipped !== "gather" && skipped !== "over" && skipButton(skipped, () => go(skipTo), off),
  ];
}

/** @param {Exclude<Wire.Step, "gather" | "over">} step @param {() => Promise<unknown>} skip @param {boolean} off */
function skipButton(step, skip, off) {
  const title = t(`evening.skip.${step}`);
  const onPress = () =>
    step === "learn" || step === "warm_up"
      ? skip().catch(toastError)
      : ask({ title, confirm: t("evening.goOn"), warning: t(`evening.skipping.${step}`) }, skip);
  return button(title, onPress, { kind: "quiet", once: true, off });
}

/** A name that is approved is fixed, so that a later change cannot slip past. @param {Wire.Player[]} waiting */
function approvals(waiting) {
  const off = namesSettling.isNew(waiting.map(({ player, name }) => player + name).join());
  /** @param {Wire.Player} who */
  const approve = ({ player, name }) => changePlayer(player, { name }).catch(toastError);
  /** @param {Wire.Player} who */
  function row(who) {
    const rename = () =>
      ask({ title: t("host.rename", { name: who.name }), confirm: t("app.save"), text: who.name }, (name) =>
        changePlayer(who.player, { name }),
      );
    const buttons = [
      button(t("evening.approve"), () => approve(who), { once: true, off }),
      button(t("manage.rename"), rename, { kind: "quiet", off }),
    ];
    return h("li", { key: who.player }, h(".wraps", null, h("span.grow", null, person(who)), buttons));
  }
  return card(
    t("evening.unapproved"),
    { "data-urgent": true },
    h("ul.list", null, waiting.map(row)),
    waiting.length > 1 && button(t("evening.approveAll"), () => Promise.all(waiting.map(approve)), { once: true, off }),
  );
}

/** @param {Call} call */
const askToCancel = (call) =>
  ask({ title: t("evening.cancel"), confirm: t("evening.goOn"), warning: t("evening.cancelling") }, () => call("DELETE", ""));
