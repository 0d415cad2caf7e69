import { hasCrowd } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { shareURL } from "../lib/links.js";
import { button, card } from "../ui/controls.js";
import { linkToShare, qrCode } from "../ui/share.js";

/** @import { Session } from "./session.js" */

const LEVELS = /** @type {const} */ (["easy", "medium", "hard"]);

/** @param {Session} session @param {Wire.State} state */
export function invite(session, { room, seats, rotation }) {
  const seatFree = !seats.O || !seats.X;
  const urgent = seatFree && session.marks.length > 0;
  return card(
    t(seatFree || rotation || hasCrowd(seats) ? "invite.title" : "invite.titleFull"),
    { class: "invite", "data-urgent": urgent },
    h(
      ".row",
      null,
      qrCode(`rooms/${room}/qr.png`),
      h("p", null, h("span.muted", null, t("invite.scan")), h("b.code", null, room)),
    ),
    linkToShare(t("invite.link"), shareURL(`r/${room}`), urgent ? "primary" : ""),
    linkToShare(t("invite.watchLink"), shareURL(`r/${room}?watch`)),
    urgent && !rotation && callBot(session, t("invite.bot")),
  );
}

/** @param {Session} session @param {string} text */
export function callBot(session, text) {
  const buttons = LEVELS.map((level) =>
    button(t(`level.${level}`), () => session.act({ type: "call_bot", level }), { off: !session.online }),
  );
  return h(".call-bot", { role: "group", "aria-label": text }, h("p.muted", null, text), h(".row", null, buttons));
}
