import assert from "node:assert/strict";
import { test } from "node:test";
import { alarmOf, isShown, isTimeToGo, LAST_CHANCE_MS } from "../assets/me/following.js";

const NEVER = Number.POSITIVE_INFINITY;
const FREE = { isHidden: false, isBusy: false, ownMSLeft: NEVER };
const callOf = (kind, msLeft = NEVER, isDismissed = false) => ({ kind, msLeft, isDismissed });

test("a match or a deadline is followed as soon as the player is free, and other calls are only offered", () => {
  for (const call of [callOf("match"), callOf("match", 60_000), callOf("move", 60_000)]) {
    assert.equal(isTimeToGo(call, FREE), true);
    assert.equal(isTimeToGo(call, { ...FREE, isBusy: true }), false);
    assert.equal(isTimeToGo({ ...call, isDismissed: true }, FREE), false);
  }
  for (const kind of ["move", "offer", "challenge", "result"]) assert.equal(isTimeToGo(callOf(kind), FREE), false);
});

test("a last chance is taken even by somebody who is busy, or has dismissed the call", () => {
  const busy = { ...FREE, isBusy: true };
  for (const [kind, ms] of Object.entries({ match: LAST_CHANCE_MS.toCome, move: LAST_CHANCE_MS.toMove })) {
    assert.equal(isTimeToGo(callOf(kind, ms + 1, true), busy), false);
    assert.equal(isTimeToGo(callOf(kind, ms, true), busy), true);
  }
});

test("of two games that are running out, the player is in the more urgent", () => {
  assert.equal(isTimeToGo(callOf("move", 10_000), { ...FREE, ownMSLeft: 11_000 }), false);
  assert.equal(isTimeToGo(callOf("move", 10_000), { ...FREE, ownMSLeft: 13_000 }), true);
});

test("a locked phone goes nowhere", () => {
  assert.equal(isTimeToGo(callOf("move", 1), { ...FREE, isHidden: true }), false);
});

test("a call rings when it comes, when a deadline begins to run, and at its last chance", () => {
  const alarms = (isDismissed) => [NEVER, 90_000, 60_000, 1].map((ms) => alarmOf(callOf("move", ms, isDismissed)));
  assert.deepEqual(alarms(false), ["call", "deadline", "deadline", "last chance"]);
  assert.deepEqual(alarms(true), ["", "", "", "last chance"]);
});

test("dismissing a call does not hide its deadline", () => {
  assert.deepEqual([isShown(callOf("move", NEVER, true)), isShown(callOf("move", 60_000, true))], [false, true]);
});
