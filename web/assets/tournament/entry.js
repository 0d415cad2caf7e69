// This device's own place in a tournament.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { phrase, t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { deviceCodeIn } from "../lib/links.js";
import { adopt, asWrongCode, hasOwnGames } from "../me/adopt.js";
import { self } from "../me/self.js";
import { ask } from "../ui/ask.js";
import { button, form } from "../ui/controls.js";
import { closeDialog, openMenu, toast, toastError } from "../ui/shell.js";

let wasEntered = false;

/** @param {Wire.PlaceScreen} place */
export function myPlace({ tournament, status, format, mine }) {
  if (status === "finished") return null;
  const path = `tournaments/${tournament}/players`;

  wasEntered ||= Boolean(mine);
  if (!mine) {
    const open = status === "open" || format === "swiss";
    return h(
      "section.card",
      { "data-urgent": open },
      wasEntered && h("p", { role: "status" }, t("entry.noLonger")),
      open ? entryForm(path) : h("p", null, t("entry.closed")),
      button(t("entry.otherDevice"), () => askForCode(path), { kind: "quiet" }),
    );
  }
  if (mine.barred) return h("section.card", null, h("h2", null, t("entry.takenOut")), h("p", null, t("error.barred")));
  const { room } = mine;
  const withdraw = () =>
    ask({ title: t("entry.withdrawSure"), confirm: t("entry.withdraw") }, () => api("DELETE", `${path}/${me.player}`));
  const active = !mine.out && !mine.withdrawn;
  return h(
    "section.card",
    { "data-urgent": active },
    h("h2", null, phrase("entry.entered", { name: mine.name })),
    h("p", { "aria-live": "polite" }, t(room ? "entry.playing" : newsFor(status, mine))),
    room && h("a.button.primary", { href: `r/${room}` }, t("entry.toMatch")),
    active && button(t("entry.withdraw"), withdraw, { kind: "quiet" }),
    /\d$/.test(mine.name) && mine.name !== me.name && button(t("entry.otherDevice"), () => askForCode(path), { kind: "quiet" }),
    mine.withdrawn &&
      format !== "knockout" &&
      button(t("entry.again"), () => api("POST", path, {}).catch(toastError), { kind: "primary" }),
  );
}

/** @param {Wire.TournamentStatus} status @param {Wire.OwnPlace} mine @returns {import("../lib/i18n.js").Key} */
function newsFor(status, mine) {
  if (mine.withdrawn) return "entry.withdrawn";
  if (mine.out) return "entry.out";
  if (status === "open") return "entry.beforeStart";
  return mine.bye ? "entry.bye" : "entry.betweenRounds";
}

/** A transfer code moves the place to this device, and any other makes this device the player. @param {string} path */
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

/** @param {string} path @param {string} name */
function askIfItIsThem(path, name) {
  openMenu(
    phrase("entry.isItYou", { name }),
    button(t("entry.itIsMe"), () => askForCode(path), { kind: "primary" }),
    button(t("entry.notMe"), () => api("POST", path, { name }).catch(toastError).then(closeDialog)),
  );
}

/** @param {string} path */
function entryForm(path) {
  /** @param {Record<string, string>} fields */
  const enter = ({ name = "" }) =>
    api("POST", path, { name, unless_taken: true }).catch((error) =>
      error?.reason === "name_taken" ? askIfItIsThem(path, name.trim()) : toastError(error),
    );
  return form(
    { class: "stack" },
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
    h("button.button.primary.big", null, t("entry.enter")),
  );
}
