// This device's own place in a tournament.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { phrase, t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { ask } from "../ui/ask.js";
import { button, form } from "../ui/controls.js";
import { toastError } from "../ui/shell.js";

/** @param {Wire.PlaceScreen} place */
export function myPlace({ tournament, status, format, mine }) {
  if (status === "finished") return null;
  const path = `tournaments/${tournament}/players`;
  const takeOver = () =>
    ask({ title: t("entry.transferCode"), confirm: t("home.join"), text: "" }, (code) =>
      api("POST", path, { transfer_code: code }),
    );

  if (!mine) {
    const open = status === "open" || format === "swiss";
    return h(
      "section.card",
      { "data-urgent": open },
      open ? entryForm(path) : h("p", null, t("entry.closed")),
      button(t("entry.otherDevice"), takeOver, { kind: "quiet" }),
    );
  }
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

/** @param {string} path */
function entryForm(path) {
  /** @param {Record<string, string>} fields */
  const enter = ({ name = "" }) => api("POST", path, { name }).then(() => Object.assign(me, { name: name.trim() }), toastError);
  return form(
    { class: "stack" },
    enter,
    h(
      "label.field",
      null,
      t("name.yours"),
      h("input", { name: "name", value: me.name, required: true, dir: "auto", autocomplete: "off" }),
    ),
    h("button.button.primary.big", null, t("entry.enter")),
  );
}
