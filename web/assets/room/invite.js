// Bringing people into a room.

import { hasCrowd } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { nameOfLevel, nextLevel } from "../lib/ladder.js";
import { shareURL } from "../lib/links.js";
import { self } from "../me/self.js";
import { button, card, form, iconButton } from "../ui/controls.js";
import { face } from "../ui/face.js";
import { linkToShare, qrCode } from "../ui/share.js";
import { andRedraw, openMenu, toastError } from "../ui/shell.js";
import { lessonOffer } from "./teaching.js";

/** @import { Session } from "./session.js" */

/**
 * The room's QR code, its code and its link.
 * @param {Wire.State} state
 * @param {boolean} toPlay false for a link that only watches
 */
function inviteLinks({ room }, toPlay) {
  const query = toPlay ? "" : "?watch";
  return [
    h(
      ".row.scan",
      null,
      qrCode(`rooms/${room}/qr.png${query}`),
      h("p", null, h("span.muted", null, t("invite.scan")), h("b.code", null, room)),
    ),
    linkToShare(t(toPlay ? "invite.link" : "invite.watchLink"), shareURL(`r/${room}${query}`), "primary"),
  ];
}

/**
 * The card that invites an opponent, which is the main thing to do while a seat is free.
 * @param {Session} session
 * @param {Wire.State} state
 */
export const invitation = (session, state) =>
  card(
    t("invite.title"),
    { class: "invite", "data-urgent": true },
    inviteLinks(state, true),
    nameQuestion(session),
    lessonOffer(session, state),
    session.may("call_bot") && callBotButtons(session, t("invite.bot")),
  );

/** @param {Wire.State} state @param {boolean} [toPlay] */
export const openInvitation = (state, toPlay = false) =>
  openMenu(t(toPlay ? "invite.title" : "invite.titleFull"), inviteLinks(state, toPlay));

/**
 * The button that opens the invitation, for a viewer who needs no opponent.
 * @param {Wire.State} state
 */
export function shareButton(state) {
  const { seats, rotation, tournament, result } = state;
  const isAlone = seats.O?.bot || seats.X?.bot || (seats.O && seats.O.player === seats.X?.player);
  const toPlay = Boolean(rotation) || hasCrowd(seats) || !seats.O || !seats.X;
  if (tournament || isAlone || (result && !toPlay)) return null;
  return button(t(toPlay ? "invite.short" : "share.send"), () => openInvitation(state, toPlay), { icon: "share", kind: "quiet" });
}

/**
 * Asks a player with a made-up name to choose a name, until they answer or dismiss it.
 * @param {Session} session
 */
export function nameQuestion(session) {
  const { identity, mark } = session;
  if (!mark || identity !== me || !me.hasMadeUpName || !self() || self()?.named_by_host) return null;
  const dismiss = andRedraw(() => {
    me.hasMadeUpName = false;
  });
  const field = { id: "own-name", name: "name", required: true, placeholder: me.name, dir: "auto", autocomplete: "nickname" };
  return form(
    { class: "ask-name" },
    ({ name = "" }) => session.rename(name).catch(toastError),
    h("label", { for: field.id }, t("name.question")),
    h(
      ".row",
      null,
      h("input.grow", field),
      h("button.button", null, t("app.save")),
      iconButton("close", t("call.later"), dismiss, { kind: "quiet" }),
    ),
  );
}

/**
 * Buttons that seat a bot: the weakest, the strongest, and one level in between.
 * @param {Session} session
 * @param {string} text
 */
export function callBotButtons(session, text) {
  const next = session.state ? nextLevel(session.state) : "easy";
  /** @type {Wire.Level[]} */
  const levels = ["easy", next === "easy" || next === "hard" ? "medium" : next, "hard"];
  const buttons = levels.map((level) =>
    button([face({ bot: level }), nameOfLevel("level", level)], () => session.act({ type: "call_bot", level }), {
      off: !session.online,
    }),
  );
  return h(".call-bot", { role: "group", "aria-label": text }, h("p.muted", null, text), h(".row", null, buttons));
}
