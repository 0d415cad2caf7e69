// A game against the crowd. Its votes are only in the room, so the wall looks on there.

import { connect } from "../lib/connect.js";
import { namesOf, outcomeOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { phrase, t } from "../lib/i18n.js";
import { board } from "../ui/board.js";
import { redraw } from "../ui/shell.js";
import { countdownOf, countsOf, isAbout, turnoutOf } from "../ui/votes.js";

/** @type {import("../lib/socket.js").Socket | null} */
let socket = null;
let followed = "";
/** @type {Wire.State | null} */
let state = null;
/** @type {import("../ui/votes.js").Tally | null} */
let latestTally = null;

/** @param {string} room or "" for none */
export function followCrowd(room) {
  if (room === followed) return;
  followed = room;
  socket?.close();
  socket = state = latestTally = null;
  if (!room) return;
  socket = connect(() => `v1/rooms/${room}/ws`, {
    onOpen: () => socket?.send({ type: "join", as: "observer" }).catch(() => {}), // a refusal also ends the socket
    onFrame(frame) {
      if (frame.type === "state") state = frame;
      if (frame.type === "votes") latestTally = { frame, at: performance.now() };
      redraw();
    },
    onConnection: redraw,
  });
}

export function crowdTitle() {
  if (!state) return t("crowd.name");
  return phrase("crowd.against", { name: namesOf(state.seats)[state.seats.O?.crowd ? "X" : "O"] });
}

/** @param {Wire.Seat | null} seat */
const ifPlayed = (seat) => (seat?.newcomer ? null : seat);

export function crowdGame() {
  if (!state || socket?.connection !== "online") return h(".idle", null, t("app.connecting"));
  const { legal, turn, result, seats, score } = state;
  const tally = isAbout(state, latestTally?.frame) ? latestTally : null;
  const names = namesOf(seats);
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
        ? h("p.verdict", null, outcomeOf(result, namesOf({ O: ifPlayed(seats.O), X: ifPlayed(seats.X) })))
        : h("h2", null, tally ? t("crowd.voteNow") : progress),
      tally && [countdownOf(tally), h("p", null, turnoutOf(tally))],
      h("p.muted", null, phrase("crowd.score", { name: names.O, other: names.X, O: score.O, X: score.X })),
    ),
  );
}
