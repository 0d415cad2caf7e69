import assert from "node:assert/strict";
import { HOST_TOKEN } from "../support/server.js";
import { scenario } from "./support/suite.js";
import { cell, fill, inTime, play, press, sees, seesInTime, showsBoard, submit, tap, textOf, textsOf } from "./support/user.js";

const LONG_CLOCK = { clock: { initial_ms: 3_000_000, increment_ms: 0 } };
const secondsOf = (page, mark) =>
  textOf(page.$(`.seat.${mark} ttt-clock`))
    .split(":")
    .reduce((sum, part) => sum * 60 + Number(part), 0);

scenario("with the server killed the page says so, takes no clicks, and carries on after", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room());
  await play([ana, bo], [4, 0]);
  await showsBoard(ana, "X...O....");
  await server.kill();
  for (const page of [ana, bo]) await sees(page, "Connection lost");
  cell(ana, 8).click();
  assert.equal(ana.all(".cell .mark").length, 2);

  await server.restart();
  for (const page of [ana, bo]) await seesInTime(page, "turn", "h1");
  await play([ana, bo], [2, 6]);
  await showsBoard(ana, "X.O.O.X..");
});

scenario("a phone that wakes does not wait out its backoff", async ({ server, pair }) => {
  const [phone, bo] = await pair(await server.room());
  await play([phone], [4]);
  phone.network.down();
  await sees(bo, "Offline");
  await sees(phone, "Connection lost");
  await play([bo], [0]);
  phone.network.up();
  phone.setLocked(false);
  await sees(phone, "Your turn");
  await showsBoard(phone, "X...O....");
});

scenario("a tap on a socket that only looks open is drawn at once, and is not lost", async ({ server, pair }) => {
  const [phone, bo] = await pair(await server.room());
  phone.network.hang();
  await tap(phone, 4);
  assert.equal(phone.all(".cell.pending .mark").length, 1);
  phone.setLocked(false);
  await phone.pass(2100); // less than a move is given to be answered
  await sees(phone, "Connection lost");
  phone.network.down();
  phone.network.up();
  await seesInTime(phone, "Bo’s turn");
  await showsBoard(bo, "....O....");
});

scenario("the clock is the server's, on a device that is five minutes off", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room(LONG_CLOCK), { clockAheadMS: 300_000 });
  await play([ana], [4]);
  await sees(bo, "Your turn");
  await bo.pass(2000);
  assert.match(textOf(bo.$(".seat.X ttt-clock")), /^49:/);
  assert.equal(textOf(bo.$(".seat.O ttt-clock")), "50:00");

  const [quick, slow] = await pair(await server.room({ clock: { initial_ms: 100, increment_ms: 0 } }));
  await play([quick], [4]);
  await sees(slow, "Bo ran out of time");
});

scenario("a clock runs on while the network is cut, and the page does not call that safe", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room(LONG_CLOCK));
  await play([ana], [4]);
  await sees(bo, "Your turn");
  bo.network.down();
  await sees(bo, "The clock may be running");
  const atCut = secondsOf(bo, "X");
  await bo.pass(3000);
  assert.ok(secondsOf(bo, "X") <= atCut - 2);
});

scenario("a page whose script stalled shows the server's clock again", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room(LONG_CLOCK));
  await play([ana], [4]);
  await sees(bo, "Your turn");
  bo.network.route(/v1\/rooms\/\w+$/, async (ask) => {
    const state = await (await ask()).json();
    return { ok: true, json: async () => ({ ...state, clock: { ...state.clock, X: 600_000 } }) };
  });
  bo.stall(6000);
  await inTime(bo, () => secondsOf(bo, "X") <= 600);
  assert.ok(secondsOf(bo, "X") > 500, "it has only counted down by itself");
});

scenario("on a slow network a line is posted once, and the next is not wiped", async ({ server, person }) => {
  const page = await person(await server.room());
  const field = await fill(page, "Say something", "one");
  page.network.hang();
  field.form.requestSubmit();
  field.form.requestSubmit();
  await fill(page, "Say something", `${field.value}two`);
  page.network.up();
  await sees(page, "one", ".lines");
  await page.pass(1);
  field.form.requestSubmit();
  await sees(page, "two", ".lines");
  assert.deepEqual(textsOf(page, ".lines p > bdi"), ["one", "two"]);

  await page.pass(1);
  await submit(page, "Say something", "x".repeat(281));
  await sees(page, "Too long");
  assert.equal(field.value, "x".repeat(281));
});

scenario("a page that could not load says so, and loads when asked again", async ({ server, person }) => {
  let mend;
  const prepare = (network) => {
    mend = network.drop(/api\/v1/);
  };
  const page = await person(`${server.url}/leaderboard`, { prepare });
  await sees(page, "The server is unavailable");
  mend();
  await press(page, "Try again");
  await sees(page, "Nobody has a rating");
});

scenario("a page has one socket beside its room's, and asks for nothing while nothing happens", async ({ server, person }) => {
  const code = await server.tournament({}, 4);
  const [winner] = await server.ratedGame();
  const [{ game_id }] = (await server.api("GET", `players/${winner}/games`)).games;
  const seeker = await person(server.url);
  await press(seeker, "Quick match");
  await sees(seeker, "Looking for an opponent");
  for (const [page, text] of [
    [seeker, "Looking for an opponent"],
    [await person(server.url), "is waiting"],
    [await person(`${server.url}/t/${code}`), "Player 4"],
    [await person(`${server.url}/wall`), "Player 4"],
    [await person(`${server.url}/host#${HOST_TOKEN}`), "Close room"],
    [await person(`${server.url}/leaderboard`), "Ana"],
    [await person(`${server.url}/p/${winner}`), "Ana wins"],
    [await person(`${server.url}/g/${game_id}`), "Exact"],
    [await person(`${server.url}/tournaments`), "Past tournaments"],
  ]) {
    await sees(page, text);
    const before = page.network.requests.length;
    await page.pass(60_000);
    // Its first frame may have it read once more. To poll, it would need more than that.
    assert.ok(page.network.requests.length - before <= 4, `${page.address} asked for ${page.network.requests}`);
    assert.equal(page.network.openSockets, page === seeker ? 2 : 1, page.address);
  }
});
