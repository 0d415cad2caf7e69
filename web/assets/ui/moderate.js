// The dialog in which the host renames, removes, erases or links a player.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { hostToken } from "../lib/identity.js";
import { ask } from "./ask.js";
import { button } from "./controls.js";
import { showLink } from "./link_code.js";
import { closeDialog, toastError } from "./shell.js";

/** @param {string} player @param {Wire.PlayerChange} change */
export const changePlayer = (player, change) => api("PATCH", `players/${player}`, change, hostToken());

/** @param {string} typed a part of a name, or an id */
export async function findPlayers(typed) {
  /** @type {Wire.KnownPlayers} */
  const { players } = await api("GET", `players?name=${encodeURIComponent(typed)}`, undefined, hostToken());
  return players;
}

/**
 * Looks a player up, and opens the host's dialog to rename, remove or erase them.
 * @param {{ player: string, name: string }} seen
 * @param {() => unknown} [onChange] is called after a change, for a page that is not live
 */
export function moderate(seen, onChange = () => {}) {
  findPlayers(seen.player).then(
    ([known]) => openModeration({ ...known, ...seen, name: known?.name || seen.name }, onChange),
    toastError,
  );
}

/** @param {Wire.KnownPlayer} who @param {() => unknown} onChange */
function openModeration({ player, name: ownName, given_name, generated_name, removed }, onChange) {
  const name = given_name || generated_name || ownName;
  /** @param {Wire.PlayerChange} wanted */
  const change = (wanted) => changePlayer(player, wanted).then(onChange);
  /** @param {Wire.PlayerChange} wanted */
  const undo = (wanted) => () => change(wanted).then(closeDialog, toastError);
  const remove = () => ask({ title: t("host.removeSure", { name }), confirm: t("host.remove") }, () => change({ removed: true }));
  const erase = () =>
    ask(
      { title: t("host.eraseSure", { name }), confirm: t("erase.confirm"), body: () => h("p", null, t("host.eraseDetail")) },
      () => api("DELETE", `players/${player}`, undefined, hostToken()).then(onChange),
    );
  const link = async () =>
    showLink(t("host.linkFor", { name }), await api("POST", `players/${player}/link`, undefined, hostToken()));

  const powers = () =>
    h(
      ".powers",
      null,
      given_name && button(t("host.ownName", { name: ownName }), undo({ name: "" })),
      removed ? button(t("host.restore"), undo({ removed: false })) : button(t("host.remove"), remove),
      !removed && button(t("host.link"), () => link().catch(toastError)),
      button(t("erase.confirm"), erase),
    );
  ask({ title: t("host.rename", { name }), confirm: t("app.save"), text: name, after: powers }, (text) => change({ name: text }));
}
