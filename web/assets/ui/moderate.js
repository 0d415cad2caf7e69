// The host's powers over a player, offered wherever the host sees one.

import { api } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { hostToken } from "../lib/identity.js";
import { ask } from "./ask.js";
import { button } from "./controls.js";

/** @param {string} player @param {Wire.PlayerChange} change */
export const changePlayer = (player, change) => api("PATCH", `players/${player}`, change, hostToken());

/** @param {{ player: string, name: string }} who */
export function moderate({ player, name }) {
  const remove = () =>
    ask({ title: t("host.removeSure", { name }), confirm: t("host.remove") }, () =>
      changePlayer(player, { name, removed: true }),
    );
  ask(
    { title: t("host.rename", { name }), confirm: t("app.save"), text: name, body: () => button(t("host.remove"), remove) },
    (text) => changePlayer(player, { name: text }),
  );
}
