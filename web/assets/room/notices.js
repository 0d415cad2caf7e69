// Notices that ask for a decision. They go under the board, so that the board never moves under a
// finger.

import { api } from "../lib/api.js";
import { clockName, namesIn, otherMark, personName } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { language, phrase, t } from "../lib/i18n.js";
import { notifyButton } from "../me/notify_choice.js";
import { button } from "../ui/controls.js";
import { toastError } from "../ui/shell.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Session } from "./session.js" */

/** @param {string} key @param {Child} text @param {...Child} buttons */
export const notice = (key, text, ...buttons) =>
  h(".notice", { key }, h("p", null, text), buttons.length > 0 && h(".row", null, buttons));

/** @param {Session} session @param {Wire.State} state */
export function notices(session, state) {
  if (!session.online) return [];
  return [
    offerNotice(session, state),
    state.challenge ? null : (absenceNotice(session, state) ?? lastMoveNotice(session, state)),
    freedNotice(session, state),
    freeSeatNotice(session, state),
  ];
}

/** @param {Session} session @param {Wire.State} state */
function offerNotice(session, state) {
  if (!state.offer) return null;
  const { kind, by, options } = state.offer;
  if (by === session.mark) return notice("asked", t(`offer.sent.${kind}`));
  const name = namesIn(state, state.seats)[by];
  const text = options ? changeOffered(state, name, options) : phrase(`offer.${kind}`, { name });
  if (!session.mark) return notice("offered", text);
  const accept = () => session.act({ type: "accept", kind, options: kind === "reset" ? (options ?? {}) : undefined });
  return notice(
    `offered ${JSON.stringify(state.offer)}`,
    text,
    button(t("offer.accept"), accept, { kind: "primary", once: true }),
    button(t("offer.decline"), () => session.act({ type: "decline", kind }), { once: true }),
  );
}

/** @param {Wire.State} state @param {string} name @param {Wire.GameChange} options */
function changeOffered(state, name, { variant, width, height, k, clock, first = state.first }) {
  const size = width ? ` ${width}×${height}/${k}` : "";
  const game = `${t(`variant.${variant ?? state.variant}`)}${size} · ${clockName(clock?.initial_ms ? clock : null)}`;
  return phrase("offer.change", { name, game, other: namesIn(state, state.seats)[first] });
}

/**
 * Offers to claim the win or free the seat when the opponent is away.
 * @param {Session} session
 * @param {Wire.State} state
 */
function absenceNotice(session, state) {
  const opponent = session.mark && state.seats[otherMark(session.mark)];
  // In a rated room, only somebody who never came can lose their seat.
  const type = state.rated && state.turn ? "claim_win" : "free_seat";
  if (!opponent?.away || !session.may(type) || (state.rated && state.result)) return null;
  return notice(
    "away",
    phrase("room.away", { name: personName(opponent) }),
    button(t(`action.${type}`), () => session.act({ type })),
  );
}

/**
 * Tells a challenger that the challenge is sent, and lets them withdraw it.
 * @param {Session} session
 * @param {Wire.State} state
 */
export function challengeNotice({ mark }, { challenge, seats }) {
  if (!mark || !challenge) return null;
  const takeBack = () => api("DELETE", `me/rivals/${seats[otherMark(mark)]?.player}/challenge`).catch(toastError);
  return notice("challenge", t("rival.sent"), notifyButton(), button(t("rival.takeBack"), takeBack, { once: true }));
}

/**
 * Says when the last move was made, in a game that can take days and whose opponent is offline.
 * @param {Session} session
 * @param {Wire.State} state
 */
function lastMoveNotice({ mark }, { seats, turn, moved_at, tournament, rotation, quick, ply, start_ply = 0 }) {
  const opponent = mark && seats[otherMark(mark)];
  if (!opponent || opponent.online || !turn || !moved_at || ply === start_ply || tournament || rotation || quick) return null;
  const when = new Date(moved_at).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  const text = phrase(turn === mark ? "room.theyMoved" : "room.youMoved", { name: personName(opponent), when });
  return notice("days", text, notifyButton());
}

/**
 * Tells a player that their seat was freed while they were away. Tournaments and queues have
 * messages of their own for that.
 * @param {Session} session
 * @param {Wire.State} state
 */
function freedNotice({ seatWasFreed, holdsSeat }, { tournament, rotation }) {
  return seatWasFreed && !holdsSeat && !tournament && !rotation ? notice("freed", t("room.seatFreed")) : null;
}

/**
 * Sits down, and drops the query from the address so that a reload comes back as a player.
 * @param {Session} session
 */
export async function takeSeat(session) {
  await session.act({ type: "sit", game: undefined });
  if (session.marks.length > 0) history.replaceState(null, "", location.pathname);
}

/** @param {Session} session @param {Wire.State} state */
function freeSeatNotice(session, { seats, rotation }) {
  const { holdsSeat } = session;
  if (session.marks.length > 0 || (seats.O && seats.X && !holdsSeat)) return null;
  if (rotation && !holdsSeat) return null; // the queue gives out the seats
  const sit = () => takeSeat(session);
  if (holdsSeat) return notice("own", t("room.ownSeat"), button(t("action.return"), sit, { kind: "primary" }));
  return notice("free", t("room.seatFree"), button(t("action.sit"), sit, { kind: "primary" }));
}
