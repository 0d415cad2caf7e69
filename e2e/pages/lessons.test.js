import assert from "node:assert/strict";
import { until } from "../support/processes.js";
import { scenario } from "./support/suite.js";
import { buttonNamed, choose, finds, inTime, play, press, pressInMenu, sees, seesInTime, submit, tap } from "./support/user.js";

const CLOCK = { initial_ms: 600_000, increment_ms: 0 };

scenario("a newcomer learns ultimate by playing it, and takes a seat only afterwards", async ({ server, person }) => {
  const url = await server.room({ variant: "ultimate", clock: CLOCK });
  await server.join(url, "Ana");
  const bo = await person(url, { name: "Bo", isNew: true });
  await sees(bo, "Nine small boards");
  await tap(bo, 0);
  await sees(bo, "Not there");
  for (const step of [32, "Next", 64, 32, "Next", 35]) {
    await inTime(bo, () => (step === "Next" ? buttonNamed(bo, step) : bo.$("[data-playable]")));
    await (step === "Next" ? press(bo, step) : tap(bo, step));
  }
  await inTime(bo, () => buttonNamed(bo, "Let’s play"));
  assert.equal((await server.api("GET", `rooms/${url.slice(-6)}`)).seats.X, null);
  await press(bo, "Let’s play");
  await sees(bo, "Ana’s turn");
  await bo.goto(await server.room({ variant: "ultimate" }));
  await sees(bo, "Waiting for an opponent");
});

scenario("a lesson that is taken while waiting gives way to a clock, and to nothing else", async ({ server, person }) => {
  for (const clock of [undefined, CLOCK]) {
    const url = await server.room({ variant: "gomoku", clock });
    const ana = await person(url, { name: "Ana" });
    await press(ana, "Learn it in a minute");
    await sees(ana, "Stones go on the crossings");
    await server.join(url, "Bo");
    await sees(ana, "Your turn");
    assert.equal(ana.$("dialog[open] .lesson") !== null, !clock);
    if (!clock) await sees(ana, "Your opponent is here", "dialog[open]");
  }
});

scenario("a quick match starts after the lesson, which can be skipped", async ({ server, person }) => {
  const page = await person(server.url, { isNew: true });
  await choose(page, "Misère");
  await press(page, "Quick match");
  await sees(page, "How to play Misère");
  assert.deepEqual((await server.api("GET", "lobby")).rooms, []);
  await press(page, "Skip");
  await sees(page, "Looking for an opponent");
});

scenario("a first invitation asks for a name once, and can be waved away", async ({ server, person }) => {
  const url = await server.room();
  const ana = await person(url);
  await submit(ana, "What should your friend call you?", "Ana");
  const bo = await person(url);
  await sees(bo, "Ana’s turn");
  await finds(bo, ".ask-name");
  await press(bo, "Not now");
  await bo.reload();
  await play([ana, bo], [4, 0]);
  await until(() => !ana.$(".ask-name") && !bo.$(".ask-name"));
});

scenario("a friend who is moved to an unknown game with a clock can stop it and learn", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room(), { isNew: true });
  await pressInMenu(ana, "Change game");
  await choose(ana, "Ultimate");
  await choose(ana, /^1 min/);
  await press(ana, "Start");
  await sees(bo, "New to Ultimate?");
  await tap(ana, 40);
  await sees(bo, "Your turn");
  await press(bo, "Stop and learn it");
  await sees(bo, "Nine small boards", "dialog[open]");
  await finds(ana, "ttt-board[data-status=finished]");
  await finds(ana, '[aria-label="Score: O 0, X 0, draws 0"]');
});

scenario("the lesson of gomoku takes either end of an open three", async ({ server, person }) => {
  for (const [four, five] of [
    [114, 110],
    [110, 114],
  ]) {
    const page = await person(`${server.url}/learn/gomoku`);
    for (const [words, cell] of [
      ["play the middle", 112],
      ["Block one end", 95],
      ["Make it four", four],
      ["Make five", five],
    ]) {
      await seesInTime(page, words);
      await tap(page, cell);
    }
    await seesInTime(page, "Five in a row!");
  }
});
