import assert from "node:assert/strict";
import { test } from "node:test";
import { follow, NO_MEMORY, RING_MS, SETTLE_MS } from "../assets/me/following.js";

const CALLED = { call: "KX7QTM 1", isThere: false, isBusy: false, isHidden: false, now: 0 };

/** Returns what a tab does at each of some sights, which are given as they differ from a plain call. */
function steps(sights, memory = NO_MEMORY) {
  return sights.map((sight) => {
    const step = follow(memory, { ...CALLED, ...sight });
    memory = step.memory;
    return step.ring ? `ring, ${step.next}` : step.next;
  });
}

test("a call rings once, and is followed when the sound is over", () => {
  assert.deepEqual(steps([{}, { now: RING_MS - 1 }, { now: RING_MS }]), ["ring, look again", "look again", "go"]);
});

test("a call that has lapsed leads nowhere", () => {
  assert.deepEqual(steps([{}, { call: "", now: 9000 }]), ["ring, look again", "stay"]);
});

test("somebody who is busy gets time to see how that ended", () => {
  const sights = [{}, { isBusy: true, now: 9000 }, { now: 9000 + SETTLE_MS - 1 }, { now: 9000 + SETTLE_MS }];
  assert.deepEqual(steps(sights), ["ring, look again", "look again", "look again", "go"]);
});

test("a page that was busy only while it rang loses no time", () => {
  assert.deepEqual(steps([{ isBusy: true }, { isBusy: true, now: 1 }, { now: RING_MS }]), [
    "ring, look again",
    "look again",
    "go",
  ]);
});

test("a locked phone rings, and sets out when it is unlocked", () => {
  const sights = [{ isHidden: true }, { isHidden: true, now: 9000 }, { now: 9001 }];
  assert.deepEqual(steps(sights), ["ring, look again", "look again", "go"]);
});

test("somebody who is there already is rung only if they cannot see it", () => {
  assert.deepEqual(steps([{ isThere: true }]), ["stay"]);
  assert.deepEqual(steps([{ isThere: true, isHidden: true }]), ["ring, stay"]);
});

test("leaving on purpose is respected, until the next game", () => {
  const sights = [{ isThere: true }, { now: 9000 }, { call: "KX7QTM 2", now: 9000 }, { call: "KX7QTM 2", now: 9999 }];
  assert.deepEqual(steps(sights), ["stay", "stay", "ring, look again", "go"]);
});

test("a page that has set out does not do so again when Back restores it", () => {
  assert.deepEqual(steps([{ now: 9000 }], { ...NO_MEMORY, noticed: CALLED.call, setOutFor: CALLED.call }), ["stay"]);
});
