// The people whom this player has played, and challenges to and from them.

import { api } from "../lib/api.js";
import { h, userText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button } from "../ui/controls.js";
import { face } from "../ui/face.js";
import { toastError } from "../ui/shell.js";
import { enterNewRoom } from "./rooms.js";

/**
 * The button beside a rival. It leads to the open game or challenge with the rival if there is one,
 * and otherwise challenges the rival.
 * @param {Wire.Rival} rival
 * @param {Wire.NewRoom} [options] of the challenge. Without them, the button leads to the rival's
 *   page, which says what the challenge would be.
 */
export function rivalAction(rival, options) {
  const { room, status, your_turn } = rival;
  const challenge = () => enterNewRoom({ ...options, invite: rival.player }).catch(toastError);
  if (!room && rival.unreachable) return h("small.muted", null, t("rival.unreachable"));
  if (!room && options) return button(t("rival.challenge"), challenge, { once: true });
  const theirPage = { href: `rival/${rival.player}` };
  if (!room) return h("a.button", theirPage, t("rival.challenge"));
  if (status === "waiting" && your_turn) return h("a.button.primary", theirPage, t("call.see"));
  const label = status === "waiting" ? "rival.asked" : your_turn ? "room.yourTurn" : "rival.theirTurn";
  return h("a.button", { href: `r/${room}`, class: your_turn && "primary" }, t(label));
}

/** @param {Wire.Rival} rival */
export const recordAgainst = ({ wins, draws, losses }) => t("rival.record", { wins, draws, losses });

/** @param {Wire.Rival} rival */
export const unhideButton = ({ player }) =>
  button(t("rival.unhide"), () => api("POST", `me/rivals/${player}`).catch(toastError), { once: true });

/** @param {Wire.Rival[]} rivals @param {Wire.NewRoom} [options] of a challenge */
export function rivalList(rivals, options) {
  /** @param {Wire.Rival} rival */
  const row = (rival) =>
    h(
      "div",
      null,
      h(
        "a.grow.row",
        { href: `rival/${rival.player}` },
        face(rival),
        h("span", null, h("b", null, userText(rival.name)), h("small", null, recordAgainst(rival))),
      ),
      rival.hidden ? unhideButton(rival) : rivalAction(rival, options),
    );
  return h(
    "ul.list.rivals",
    null,
    rivals.map((rival) => h("li", { key: rival.player }, row(rival))),
  );
}
