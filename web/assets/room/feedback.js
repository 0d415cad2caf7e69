// What a new state sounds like, to ears and to screen readers.

import { movesMade, namesOf, placeOf } from "../lib/describe.js";
import { t } from "../lib/i18n.js";
import { play } from "../lib/sound.js";
import { announce } from "../ui/shell.js";
import { plainText } from "../ui/status.js";
import { detail, headline } from "./status.js";

/** @param {Wire.State} state */
export const namesIn = ({ seats }) => `${seats.O?.name} ${seats.X?.name}`;

/**
 * @param {import("./session.js").Session} session
 * @param {Wire.State} state
 * @param {Wire.State | null} before
 * @param {boolean} hasNews
 */
export function giveFeedback(session, state, before, hasNews) {
  const sameGame = before?.game === state.game;
  if (sameGame && before.ply === state.ply && before.status === state.status) {
    if (namesIn(before) !== namesIn(state)) announce("");
    if (hasNews) announce(plainText(detail(session, state)));
    if (state.offer && state.offer.by !== before.offer?.by && state.offer.by !== session.mark) play("notice");
    return;
  }
  const news = [plainText(headline(session, state))];
  if (sameGame && state.ply > before.ply && state.last !== null) {
    const mover = /** @type {Wire.Mark} */ (state.board[state.last]);
    news.unshift(t("room.played", { name: namesOf(state.seats)[mover], place: placeOf(state.last, state) }));
    if (!state.result && !session.marks.includes(mover)) play(mover); // our own sounded at the tap
  } else if (before && !state.result && (!state.turn || (sameGame && before.turn))) {
    play("notice"); // a seat has emptied, or a move was taken back
  }
  if (state.result || movesMade(state) === 0 || hasNews) news.push(plainText(detail(session, state)));
  announce(news.map((line) => line.replace(/[.!。！]$/, "")).join(t("app.stop")));
}
