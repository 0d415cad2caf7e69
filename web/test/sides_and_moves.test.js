import assert from "node:assert/strict";
import { test } from "node:test";
import { movesAsText, readCopiedMoves } from "../assets/lib/copied_moves.js";
import { stoneOf } from "../assets/lib/sides.js";

test("black is the side that has opened, whether or not a game says which that was", () => {
  const big = { width: 15, height: 15 };
  for (const game of [
    { variant: "gomoku", first: "X" },
    { ...big, turn: "X", ply: 0, last: null },
    { ...big, board: "X..", ply: 1, last: 0 },
    { ...big, board: "X.O", ply: 2, last: 2 },
  ])
    assert.deepEqual([stoneOf("X", game), stoneOf("O", game)], ["black", "white"]);
  assert.equal(stoneOf("O", { width: 9, height: 9, first: "O" }), null);
});

test("copied moves bring their game and opener along", () => {
  const text = movesAsText({ variant: "custom", width: 7, height: 5, k: 4, first: "X", moves: [8, 0, 34] }, 2);
  assert.equal(text, "custom 7x5/4 X: b2 a1");
  assert.deepEqual(readCopiedMoves(text), { game: { variant: "custom", width: 7, height: 5, k: 4 }, first: "X", moves: "b2 a1" });
  for (const typed of ["misere X: b2 a1", "  Misère x : B2 A1", "ＭＩＳＥＲＥ Ｘ：b2 a1", "misere, X:b2 a1"]) {
    const { game, first, moves } = readCopiedMoves(typed);
    assert.deepEqual([game.variant, first, moves], ["misere", "X", "b2 a1"]);
  }
  const stones = movesAsText({ variant: "gomoku", width: 15, height: 15, first: "X", moves: [112] }, 1);
  assert.deepEqual([stones, readCopiedMoves(stones).game.variant], ["gomoku: h8", "gomoku"]);
  for (const typed of ["b2 a1", "chess O: e4", "custom O: a1", "custom 99x3/3 O: a1", "constructor O: a1"])
    assert.equal(readCopiedMoves(typed), null);
});
