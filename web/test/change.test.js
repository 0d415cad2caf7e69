import assert from "node:assert/strict";
import { test } from "node:test";
import { changeBetween } from "../assets/room/change.js";

const seats = { O: { player: "ana", name: "Ana" }, X: { player: "bo", name: "Bo" } };
const start = { game: 1, ply: 0, status: "playing", turn: "O", board: ".........", last: null, offer: null, result: null, seats };
const opened = { ...start, ply: 1, turn: "X", board: "....O....", last: 4 };
const waiting = { ...start, status: "waiting", turn: null, seats: { ...seats, X: null } };
const won = { ...opened, status: "finished", turn: null, result: { winner: "O", line: [] } };
const asked = { ...opened, offer: { kind: "takeback", by: "O" } };
const again = { ...start, game: 2, previous: { reset_by: "O", result: won.result } };

/** Returns only what has happened. */
const between = (...frames) => Object.fromEntries(Object.entries(changeBetween(...frames)).filter(([, value]) => value));

test("a frame that repeats the last is no change", () => {
  for (const frame of [start, waiting, won, asked]) assert.deepEqual(between(frame, structuredClone(frame), ["O"]), {});
});

test("a move is a move and nothing more", () => {
  const move = { mark: "O", cell: 4 };
  assert.deepEqual(between(start, opened, ["X"]), { hasProgressed: true, isNewPosition: true, isNewTurn: true, move });
});

test("play begins with an arrival only when a person has come", () => {
  assert.equal(between(waiting, start, ["O"]).beginning, "arrival");
  assert.equal(between(waiting, { ...start, seats: { ...seats, X: { bot: "easy" } } }, ["O"]).beginning, "start");
  assert.ok(between(start, waiting, ["O"]).isInterruption);
});

test("an ending is felt from the viewer's side", () => {
  assert.deepEqual(
    [["O"], ["X"], [], ["O", "X"]].map((marks) => between(opened, won, marks).ending),
    ["win", "loss", "win", "win"],
  );
});

test("an offer is received, and then declined or taken up", () => {
  assert.deepEqual(
    [["O"], ["X"]].map((marks) => changeBetween(opened, asked, marks).isOfferReceived),
    [false, true],
  );
  assert.deepEqual(between(asked, opened, ["O"]), {
    turnedDown: "takeback",
    news: { by: "X", forOthers: "offer.declined.takeback" },
  });
  const { isHelp, turnedDown, news } = between(asked, start, ["O"]);
  assert.deepEqual([isHelp, turnedDown, news.forActor], [true, undefined, "offer.youTookBack"]);
});

test("the next game surprises only the player who did not ask for it", () => {
  assert.deepEqual(
    [["O"], ["X"]].map((marks) => changeBetween(won, again, marks).isSurpriseRestart),
    [false, true],
  );
});
