import assert from "node:assert/strict";
import { test } from "node:test";
import { choicesAt } from "../assets/host/steps.js";

function choices(step, allowed, status, left_ms, variant = "ultimate") {
  const { next, skip } = choicesAt({ step, next_steps: allowed.split(" ") }, { status, left_ms, options: { variant } });
  return `${next}, ${skip && `past ${skip.step} to ${skip.to}`}`;
}

test("the button is the first step that the server allows, and a skip is offered only if that is allowed too", () => {
  assert.equal(choices("gather", "learn warm_up arena over", "open"), "learn, past learn to warm_up");
  assert.equal(choices("warm_up", "arena play_off over", "open"), "arena, past arena to play_off");
  assert.equal(choices("warm_up", "arena over", "open"), "arena, null");
  assert.equal(choices("play_off", "podium crowd over", "finished"), "podium, past podium to over");
  assert.equal(choices("podium", "over", "finished"), "over, null");
});

test("while games are played, an arena can be ended and a play-off skipped", () => {
  assert.equal(choices("arena", "over", "running", 1000), "finish, null");
  assert.equal(choices("arena", "over", "running", 0), "null, null");
  assert.equal(choices("play_off", "podium crowd over", "running"), "null, past play_off to podium");
  assert.equal(choices("play_off", "over", "running"), "null, null");
});

test("Classic has no lesson", () => {
  assert.equal(choices("gather", "learn warm_up arena over", "open", undefined, "classic"), "warm_up, past warm_up to arena");
});
