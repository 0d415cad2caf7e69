// The viewer's own entry in a tournament: entering, how they are doing, and withdrawing.

import { askIfRegular, askWhoTheyWere } from "../evening/returning.js";
import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { phrase, t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { deviceCodeIn } from "../lib/links.js";
import { adopt, asWrongCode, hasOwnGames } from "../me/adopt.js";
import { self } from "../me/self.js";
import { ask } from "../ui/ask.js";
import { button, form } from "../ui/controls.js";
import { face } from "../ui/face.js";
import { closeDialog, openMenu, toast, toastError } from "../ui/shell.js";
import { arenaNews, restButton } from "./arena.js";
import { figures, nextOpponent, ownPath } from "./progress.js";
import { recentMatches } from "./results.js";
import { lineUp, ruleCard } from "./rule_card.js";
import { byTeamNumber, teamBand } from "./teams.js";
import { waysToWait } from "./waiting.js";

/**
 * The tournament in which this page has seen the viewer entered, so that it can say if the entry is
 * gone.
 */
let hadPlaceIn = "";

/**
 * The card with the viewer's entry, or with the form to enter. A finished tournament has none.
 * @param {Wire.PlaceScreen} place
 */
export function myPlace(place) {
  const { tournament, status, format, takes_entries, mine } = place;
  const pathSoFar = ownPath(place, recentMatches(place));
  if (status === "finished") return null;
  const path = `tournaments/${tournament}/players`;

  if (mine) hadPlaceIn = tournament;
  const wasEntered = hadPlaceIn === tournament;
  if (!mine && place.play_off_of && !wasEntered) return !place.evening && h("p.card", null, t("playOff.watch"));
  if (!mine) {
    return h(
      "section.card",
      { "data-urgent": takes_entries },
      wasEntered && h("p", { role: "status" }, t("entry.noLonger")),
      takes_entries ? entryForm(place, path) : h("p", null, t("entry.closed")),
      returningButton(place),
    );
  }
  if (mine.barred) return h("section.card", null, h("h2", null, t("entry.takenOut")), h("p", null, t("error.barred")));
  const active = !mine.out && !mine.withdrawn;
  const inArena = active && format === "arena" && status === "running";
  const canComeBack = mine.withdrawn && (format === "round_robin" ? place.round < place.rounds : takes_entries);
  const comeBack = () => api("POST", path, {}).catch(toastError);
  return h(
    "section.card.mine",
    { "data-urgent": active },
    h(
      "h2.row",
      null,
      face(mine),
      h("span", null, phrase(mine.withdrawn ? "entry.wasEntered" : "entry.entered", { name: mine.name })),
    ),
    inArena && mine.faces_new_game && !mine.room && Boolean(place.left_ms) && ruleCard(place.options),
    teamBand(place),
    self()?.awaits_approval && h("p.muted", null, t("entry.unapproved")),
    status === "running" && figures(place, mine),
    nextOpponent(mine),
    mine.room
      ? h("a.button.primary", { href: `r/${mine.room}` }, t("entry.toMatch"))
      : h("p", { "aria-live": "polite" }, newsFor(place, mine)),
    status === "open" && place.variants && lineUp(place.variants),
    pathSoFar,
    inArena && restButton(place, mine, me),
    active && !mine.room && !mine.resting && waysToWait(place),
    active && button(t("entry.withdraw"), () => askToWithdraw(place, path), { kind: "quiet", once: true }),
    /\d$/.test(mine.name) && mine.name !== me.name && returningButton(place),
    canComeBack && button(t(format === "arena" ? "arena.playOn" : "entry.again"), comeBack, { kind: "primary", once: true }),
  );
}

/**
 * The button for somebody who was here on another device. An evening has a host at hand, who can
 * confirm that. Elsewhere it takes a code.
 * @param {Wire.PlaceScreen} place
 */
export function returningButton({ tournament, evening }) {
  const useCode = () => askForCode(`tournaments/${tournament}/players`);
  if (!evening) return button(t("entry.otherDevice"), useCode, { kind: "quiet" });
  const haveCode = button(t("devices.haveCode"), useCode, { kind: "quiet" });
  return button(t("returning.button"), () => askWhoTheyWere(evening, haveCode), { kind: "quiet" });
}

/** @param {Wire.PlaceScreen} place @param {Wire.OwnPlace} mine */
function newsFor(place, mine) {
  const isArena = place.format === "arena";
  if (mine.withdrawn) return t(isArena ? "arena.left" : "entry.withdrawn");
  if (mine.out) return t("entry.out");
  if (place.status === "open") return t(place.step === "warm_up" ? "evening.warmUp" : "entry.beforeStart");
  if (isArena) return arenaNews(place, mine);
  if (place.round >= place.rounds) return t("entry.noMoreMatches");
  return t(mine.bye ? "entry.bye" : "entry.betweenRounds");
}

/** @param {Wire.PlaceScreen} place @param {string} path */
function askToWithdraw({ status, format, mine }, path) {
  const warnings = [mine?.room && t("entry.losesMatch"), status === "running" && format === "knockout" && t("entry.noWayBack")];
  const body = () => warnings.some(Boolean) && h("p", null, warnings.filter(Boolean).join(" "));
  ask({ title: t("entry.withdrawSure"), confirm: t("entry.withdraw"), body }, () => api("DELETE", `${path}/${me.player}`));
}

/**
 * Asks for a code from another device. A transfer code moves an entry to this device. A link code
 * or recovery code makes this device that player.
 * @param {string} path
 */
function askForCode(path) {
  const body = () => h("p.muted", null, t("entry.transferCode"));
  ask({ title: t("entry.typeCode"), confirm: t("home.join"), text: "", body }, async (typed) => {
    const code = deviceCodeIn(typed);
    if (!code) return api("POST", path, { transfer_code: typed }).catch(asWrongCode);
    if (!(await hasOwnGames())) return toast(await adopt(code));
    const warning = () => h("p", null, phrase("adopt.warning", { name: me.name }));
    ask({ title: t("adopt.sure"), confirm: t("adopt.agree"), body: warning }, () => adopt(code).then(toast));
  });
}

/**
 * Asks somebody whose name is already entered whether that entry is theirs, from another device.
 * @param {string} path
 * @param {Wire.Entry & { name: string }} entry
 */
function askIfItIsThem(path, entry) {
  openMenu(
    phrase("entry.isItYou", { name: entry.name }),
    button(t("entry.itIsMe"), () => askForCode(path), { kind: "primary" }),
    button(t("entry.notMe"), () => api("POST", path, entry).catch(toastError).then(closeDialog)),
  );
}

/** @param {Wire.PlaceScreen} place @param {string} path */
function entryForm({ teams = [], pick_teams, evening }, path) {
  /** @param {Record<string, string>} fields */
  async function enter({ name = "", pressed }) {
    const entry = { name: name.trim(), team: pressed ? Number(pressed) : undefined };
    const enterAnyway = () => api("POST", path, entry).catch(toastError);
    // The question is only a help, so entering goes ahead if it cannot be asked.
    if (evening && (await askIfRegular(evening, entry.name, enterAnyway).catch(() => false))) return;
    await api("POST", path, { ...entry, unless_taken: true }).catch((error) =>
      error?.reason === "name_taken" ? askIfItIsThem(path, entry) : toastError(error),
    );
  }
  /** @param {Wire.TeamStanding} standing */
  const teamButton = ({ team, name }) =>
    h("button.button.team-band", { value: String(team), "data-team": String(team) }, phrase("teams.join", { name }));
  return form(
    // The key gives the form the right name once this device has become an earlier guest.
    { class: "stack", key: me.name },
    enter,
    h(
      "label.field",
      null,
      t("name.yours"),
      h("input", {
        name: "name",
        value: me.name,
        required: true,
        readonly: self()?.named_by_host,
        dir: "auto",
        autocomplete: "off",
      }),
    ),
    self()?.named_by_host && h("p.muted", null, t("error.named_by_host")),
    h("button.button.primary.big", null, t(pick_teams ? "teams.joinAny" : "entry.enter")),
    pick_teams && byTeamNumber(teams).map(teamButton),
  );
}
