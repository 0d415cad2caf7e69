// A game against the crowd, on the wall. Votes are sent only to the game's room, so the wall joins
// that room as an observer.

import { connect } from "../lib/connect.js";
import { namesIn, outcomeOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { phrase, t } from "../lib/i18n.js";
import { board } from "../ui/board.js";
import { redraw } from "../ui/shell.js";
import { countdownOf, countsOf, isForOpenVote, turnoutOf } from "../ui/votes.js";

/**
 * @typedef {object} Crowd
 * @property {string} room is the code of the room that the wall follows, or ""
 * @property {import("../lib/socket.js").Socket | null} socket is connected to that room
 * @property {Wire.State | null} state is the room's latest state
 * @property {import("../ui/votes.js").Tally | null} tally is the latest count of votes, which may
 *   be about an earlier move
 */

/** @type {Crowd} */
const crowd = { room: "", socket: null, state: null, tally: null };

/** @param {string} room or "" for none */
export function followCrowd(room) {
  if (room === crowd.room) return;
  crowd.socket?.close();
  Object.assign(crowd, { room, socket: null, state: null, tally: null });
  if (!room) return;
  crowd.socket = connect(() => `v1/rooms/${room}/ws`, {
    // A refusal also ends the socket.
    onOpen: () => crowd.socket?.send({ type: "join", as: "observer" }).catch(() => {}),
    onFrame(frame) {
      if (frame.type === "state") crowd.state = frame;
      if (frame.type === "votes") crowd.tally = { frame, at: performance.now() };
      redraw();
    },
    onConnection: redraw,
  });
}

export function crowdTitle() {
  if (!crowd.state) return t("crowd.name");
  return phrase("crowd.against", { name: namesIn(crowd.state, crowd.state.seats)[crowd.state.seats.O?.crowd ? "X" : "O"] });
}

/**
 * Hides somebody who took a seat after the game ended, so that the result does not name them.
 * @param {Wire.Seat | null} seat
 */
const ifPlayed = (seat) => (seat?.newcomer ? null : seat);

export function crowdGame() {
  const { socket, state } = crowd;
  if (!state || socket?.connection !== "online") return h(".idle", null, t("app.connecting"));
  const { legal, turn, result, seats, score } = state;
  const tally = isForOpenVote(state, crowd.tally?.frame) ? crowd.tally : null;
  const names = namesIn(state, seats);
  const view = { game: state, legal, turn, votes: tally ? countsOf(tally) : undefined, isPicture: true };
  const progress = turn ? phrase("room.theirTurn", { name: names[turn] }) : t("room.waitingForPlayers");
  return h(
    ".final",
    { "data-room": state.room },
    h(".picture", { inert: true }, board(view)),
    h(
      ".stack.ballot",
      null,
      result
        ? h("p.verdict", null, outcomeOf(result, namesIn(state, { O: ifPlayed(seats.O), X: ifPlayed(seats.X) })))
        : h("h2", null, tally ? t("crowd.voteNow") : progress),
      tally && [countdownOf(tally), h("p", null, turnoutOf(tally))],
      h("p.muted", null, phrase("crowd.score", { name: names.O, other: names.X, O: score.O, X: score.X })),
    ),
  );
}
