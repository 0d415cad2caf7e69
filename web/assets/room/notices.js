// Things that ask for a decision. They go under the board, so that it never moves under a finger.

import { namesOf, otherMark } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { phrase, t } from "../lib/i18n.js";
import { button } from "../ui/controls.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Session } from "./session.js" */

/** @param {string} key @param {Child} text @param {...Child} buttons */
export const notice = (key, text, ...buttons) =>
  h(".notice", { key }, h("p", null, text), buttons.length > 0 && h(".row", null, buttons));

/** @param {Session} session @param {Wire.State} state */
export function notices(session, state) {
  if (!session.online) return [];
  return [offerNotice(session, state), absenceNotice(session, state), freeSeatNotice(session, state)];
}

/** @param {Session} session @param {Wire.State} state */
function offerNotice(session, { offer, seats }) {
  if (!offer) return null;
  const { kind, by } = offer;
  if (by === session.mark) return notice("asked", t(`offer.sent.${kind}`));
  const text = phrase(`offer.${kind}`, { name: namesOf(seats)[by] });
  if (!session.mark) return notice("offered", text);
  return notice(
    "offered",
    text,
    button(t("offer.accept"), () => session.act({ type: "accept", kind }), { kind: "primary" }),
    button(t("offer.decline"), () => session.act({ type: "decline", kind })),
  );
}

/** @param {Session} session @param {Wire.State} state */
function absenceNotice(session, state) {
  const opponent = session.mark && state.seats[otherMark(session.mark)];
  // In a rated room, only somebody who never came can lose their seat.
  const type = state.rated && state.turn ? "claim_win" : "free_seat";
  const barred = state.tournament || (state.rated && state.result);
  if (!opponent?.away || barred) return null;
  return notice(
    "away",
    phrase("room.away", { name: opponent.name }),
    button(t(`action.${type}`), () => session.act({ type })),
  );
}

/** @param {Session} session @param {Wire.State} state */
function freeSeatNotice(session, { seats }) {
  const hasSeat = [seats.O, seats.X].some((seat) => seat?.player === session.identity.player);
  if (session.marks.length > 0 || (seats.O && seats.X && !hasSeat)) return null;
  const sit = async () => {
    await session.act({ type: "sit" });
    if (session.marks.length > 0) history.replaceState(null, "", location.pathname);
  };
  if (hasSeat) return notice("own", t("room.ownSeat"), button(t("action.return"), sit, { kind: "primary" }));
  return notice("free", t("room.seatFree"), button(t("action.sit"), sit, { kind: "primary" }));
}
