// What a tournament's organiser, and the host, can do.

import { api } from "../lib/api.js";
import { rulesIn } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { hostToken, me } from "../lib/identity.js";
import { levelsOf, nameOfLevel } from "../lib/ladder.js";
import { goTo } from "../lib/navigation.js";
import { ask } from "../ui/ask.js";
import { button, card } from "../ui/controls.js";
import { face } from "../ui/face.js";
import { Settling } from "../ui/settle.js";
import { closeDialog, openMenu, toast, toastError } from "../ui/shell.js";
import { askToFinish, organiserControls } from "./controls.js";
import { managedLists } from "./manage_lists.js";
import { askForPlayOff } from "./play_off.js";

/**
 * Sends an organiser's request to a path under the tournament's own.
 * @callback Send
 * @param {"GET" | "POST" | "PATCH" | "DELETE"} method
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<unknown>}
 */

const settling = new Settling();

/**
 * The organiser's card. It is null for a viewer who is neither the organiser nor the host.
 * @param {Wire.PlaceScreen} place
 */
export function management(place) {
  const { tournament, organiser } = place;
  const token = organiser ? me.token : hostToken();
  if (!token) return null;
  /** @type {Send} */
  const send = (method, path, body) => api(method, `tournaments/${tournament}${path}`, body, token);
  const remove = () =>
    ask({ title: t("manage.deleteSure"), confirm: t("manage.delete") }, () => send("DELETE", "").then(() => goTo("./")));
  const putOnWall = () =>
    api("PATCH", "host", { wall: tournament }, hostToken()).then(() => toast(t("manage.onWall")), toastError);
  const playChampion = async () => {
    const invite = /** @type {Wire.Invite | undefined} */ (await send("POST", "/crowd").catch(toastError));
    // The shared call takes every page to a new room, so this page goes only to an existing one.
    if (invite && invite.room === place.crowd_room) goTo(`r/${invite.room}?back`);
  };

  return card(
    t("manage.title"),
    { key: "manage" },
    nextStep(place, send),
    organiserControls(place, send),
    place.champion &&
      !place.podium?.[0]?.bot &&
      !place.podium?.[0]?.program &&
      !place.play_off &&
      button(t("crowd.start"), playChampion, { icon: "friend", once: true }),
    place.takes_entries && button(t("manage.addBot"), () => askForBot(place.options, send), { icon: "bot" }),
    managedLists(place, send),
    h(
      ".row.wraps",
      null,
      hostToken() && button(t("manage.putOnWall"), putOnWall, { kind: "quiet" }),
      h("a.button.quiet", { href: `wall?tournament=${tournament}` }, t("wall.title")),
      button(t("manage.delete"), remove, { kind: "quiet" }),
    ),
  );
}

/**
 * The button that starts the tournament, finishes it, or starts its play-off. These take each
 * other's place, so a button that has just appeared ignores a second tap.
 * @param {Wire.PlaceScreen} place
 * @param {Send} send
 */
function nextStep(place, send) {
  const { format, status, entrants, play_off, play_off_of } = place;
  const off = settling.isNew(status);
  /** @param {string} path */
  const post = (path) => () => send("POST", path).catch(toastError);
  if (status === "open") {
    const tooFew = entrants < 2 && format !== "arena";
    return [
      button(t("manage.start"), post("/start"), { kind: "primary", once: true, off: tooFew }),
      tooFew && h("p.muted", null, t("manage.needTwo")),
    ];
  }
  if (status === "running") return format !== "knockout" && button(t("manage.finish"), () => askToFinish(send), { off });
  if (play_off || play_off_of || !place.podium?.[1]) return null;
  const choose = () => askForPlayOff(place, send).catch(toastError);
  return button(t("playOff.start"), choose, { kind: "primary", icon: "trophy", once: true, off });
}

/** @param {Wire.Options} options @param {Send} send */
function askForBot(options, send) {
  const buttons = levelsOf(rulesIn(options)).map((level) =>
    button(
      [face({ bot: level }), nameOfLevel("bot", level)],
      () => send("POST", "/bots", { level }).catch(toastError).then(closeDialog),
      { once: true },
    ),
  );
  openMenu(t("manage.addBot"), buttons);
}
