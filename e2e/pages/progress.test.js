import assert from "node:assert/strict";
import { localDate, solutionOf } from "../support/puzzles.js";
import { scenario } from "./support/suite.js";
import { Device } from "./support/tab.js";
import {
  boardOf,
  buttonNamed,
  cell,
  choose,
  fieldNamed,
  finds,
  follow,
  inTime,
  isOff,
  press,
  sees,
  seesInTime,
  shows,
  tap,
  textOf,
  textsOf,
} from "./support/user.js";

const DAY_MS = 86_400_000;

async function move(page, index) {
  await inTime(page, () => cell(page, index) && !isOff(cell(page, index)));
  await tap(page, index);
}

const tokenOf = (page) => page.device.storage.getItem("tttd.token");

scenario("a puzzle is solved through a miss, a hint and a reload, and shared without its moves", async ({ server, person }) => {
  const { solution, wrong, win_in } = await solutionOf(server, localDate());
  const page = await person(server.url);
  await sees(page, "Play a friend");
  assert.equal(page.$(".carry-on"), null);
  await follow(page, "Daily puzzle");
  await sees(page, `win in ${win_in}`, "h1");
  const start = boardOf(page);

  await move(page, wrong);
  await sees(page, "Try another move");
  await inTime(page, () => boardOf(page) === start && !isOff(buttonNamed(page, "Hint")));
  await press(page, "Hint");
  await finds(page, `.hint[data-cell="${solution[0]}"]`);
  await page.reload();
  await finds(page, `.hint[data-cell="${solution[0]}"]`);
  await move(page, solution[0]);
  await inTime(page, () => shows(page, "Right!") && page.$("[data-playable]"));
  const midway = boardOf(page);
  await page.reload();
  await sees(page, "Right!");
  assert.equal(boardOf(page), midway);

  for (const index of solution.slice(1)) await move(page, index);
  await sees(page, "1-day streak");
  await press(page, "Share");
  const line = (await finds(page, "dialog input")).getAttribute("value");
  assert.match(line, new RegExp(`^tttd puzzle, .*: win in ${win_in} 🟥💡🟩 ${server.url}/puzzle\\?date=${localDate()}$`));
  await page.goto(server.url);
  await sees(page, "Solved · 1-day streak", ".carry-on");
});

scenario("a puzzle's position outlasts a reload that fails, and moves that no longer fit are dropped", async (world) => {
  const { puzzle, solution } = await solutionOf(world.server, localDate());
  const page = await world.person(`${world.server.url}/puzzle`);
  await finds(page, "[data-playable]");
  const start = boardOf(page);
  await move(page, solution[0]);
  await sees(page, "Right!");

  const restore = page.network.drop(/attempts$/);
  await page.reload();
  await sees(page, "This did not load");
  restore();
  await press(page, "Try again");
  await sees(page, "Right!");

  page.device.storage.setItem("tttd.puzzle", JSON.stringify([[puzzle, [solution[0], solution[0]]]]));
  await page.reload();
  await finds(page, "[data-playable]");
  assert.equal(boardOf(page), start);
});

scenario("an earlier day's puzzle can be played, and a later day's cannot", async ({ server, person }) => {
  const page = await person(`${server.url}/puzzle`);
  (await finds(page, `.calendar a[href$="${localDate(-8)}"]`)).click();
  await sees(page, "Puzzle of");
  for (const index of (await solutionOf(server, localDate(-8))).solution) await move(page, index);
  await finds(page, ".calendar [aria-current=date][data-solved]");
  assert.ok(!shows(page, /\d-day streak/));
  await page.goto(`${server.url}/puzzle?date=${localDate(1)}`);
  await sees(page, "Not yet");
  await page.goto(`${server.url}/puzzle?date=soon`);
  await sees(page, "No such puzzle");
});

scenario("a streak stands for a day after its last puzzle, and a move that was not judged is taken back", async (world) => {
  const { solution } = await solutionOf(world.server, localDate());
  const page = await world.person(`${world.server.url}/puzzle`);
  await finds(page, "[data-playable]");
  const start = boardOf(page);
  const restore = page.network.drop(/attempts$/);
  await move(page, solution[0]);
  await finds(page, ".toast");
  assert.equal(boardOf(page), start);
  restore();
  for (const index of solution) await move(page, index);
  await sees(page, "1-day streak");

  for (const [days, hasStreak] of [
    [1, true],
    [2, false],
  ]) {
    page.device.clockAheadMS = days * DAY_MS;
    await page.goto(world.server.url);
    await sees(page, "win in", ".carry-on");
    assert.equal(shows(page, "streak", ".carry-on"), hasStreak);
  }
});

scenario("a page asks for the player's progress until it gets it", async ({ server, person }) => {
  const page = await person(`${server.url}/puzzle`);
  const { solution } = await solutionOf(server, localDate());
  page.network.drop(/progress$/, 3);
  for (const index of solution) await move(page, index);
  await seesInTime(page, "1-day streak");
});

scenario("the bots that a browser had beaten follow a link code, and go with an erasure", async ({ server, person }) => {
  const old = new Device({ name: "Ana" });
  old.storage.setItem("tttd.beaten.gomoku", "1");
  old.storage.setItem("tttd.beaten.custom.7.7.4", "132");
  const laptop = await old.open(server.url);
  await choose(laptop, "Gomoku");
  await press(laptop, /^Next: .?Sleepy.?, 2 of 8/);
  await sees(laptop, "Sleepy bot");
  await sees(laptop, "Is it time already?", ".bubble");
  await inTime(laptop, () => !laptop.$(".bubble"));
  await tap(laptop, 112);
  await finds(laptop, "[data-mark=X]");
  await laptop.goto(server.url);
  await sees(laptop, "Gomoku", ".carry-on");
  assert.ok(fieldNamed(laptop, "Gomoku").checked);

  const { code } = await server.api("POST", "me/link", undefined, tokenOf(laptop));
  const phone = await person(`${server.url}/me#${code}`, { isNew: true });
  await sees(phone, "You are Ana on this device now");
  await phone.goto(`${server.url}/me`);
  await seesInTime(phone, /Custom 7×7\/4 ?Next: .?Medium.?, 4 of 8/);
  await sees(phone, /Gomoku ?Next: .?Sleepy/);
  await inTime(phone, () => textsOf(phone, "main h2").at(-1) === "Devices");
  assert.equal(textOf(phone.$("main h2")), "Ladders");

  await press(phone, "Erase me from this server");
  await press(phone, "Erase");
  await inTime(laptop, () => shows(laptop, "Play a friend") && !laptop.$(".carry-on"));
  assert.ok(!/beaten|learnt/.test(old.storage.getItem("tttd.progress") ?? ""));
  laptop.close();
});

scenario("a puzzle that was opened on its day counts for the streak, though midnight passes", async ({ server, person }) => {
  const page = await person(`${server.url}/puzzle`);
  await finds(page, "[data-playable]");
  const { solution } = await solutionOf(server, localDate());
  page.stall(DAY_MS);
  for (const index of solution) await move(page, index);
  await seesInTime(page, "1-day streak");
});
