import assert from "node:assert/strict";
import { test } from "node:test";
import { choicesAt } from "../assets/host/steps.js";

test("the host's button leads only to steps that can be taken", () => {
  const people = { entrants: 9, podium: [{ name: "Ana" }] };
  for (const [now, next, skipTo] of [
    [{ step: "gather", status: "open" }, "learn", "warm_up"],
    [{ step: "warm_up", status: "open" }, "arena", "play_off"],
    [{ step: "arena", status: "running", left_ms: 5 }, "finish", null],
    [{ step: "arena", status: "running", left_ms: 0 }, null, null],
    [{ step: "arena", status: "finished" }, "play_off", "podium"],
    [{ step: "arena", status: "finished", entrants: 1 }, "podium", "over"],
    [{ step: "play_off", status: "running" }, null, "podium"],
    [{ step: "podium", status: "finished" }, "crowd", "over"],
    [{ step: "podium", status: "finished", podium: [{ bot: "hard" }] }, "over", null],
  ]) {
    assert.deepEqual(choicesAt({ ...people, ...now }), { next, skipTo }, JSON.stringify(now));
  }
});
