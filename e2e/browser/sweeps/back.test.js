import assert from "node:assert/strict";
import { until } from "../../support/processes.js";
import { follow, goBack, press, sees } from "../support/browser.js";
import { scenarioWithBack } from "../support/suite.js";

scenarioWithBack("Back keeps what was chosen, and leaving a page leaves its room and its search", async (world) => {
  const { server, person, backForwardCache } = world;
  const ana = await person(server.url, { name: "Ana" });
  await ana.getByText("Clock and more").click();
  for (const choice of ["Vanishing", "3 min", "Hard"]) await ana.getByLabel(choice).check();
  await ana.evaluate(() => (globalThis.survived = true));
  await press(ana, "Quick match");
  await sees(ana, "Looking for an opponent");
  const roomsInLobby = async () => (await server.api("GET", "lobby")).rooms.length;
  await until(async () => (await roomsInLobby()) === 1);
  await goBack(ana);
  await ana.locator("summary", { hasText: "3 min" }).waitFor();
  assert.equal(await ana.evaluate(() => globalThis.survived === true), backForwardCache);
  await until(async () => (await roomsInLobby()) === 0);

  assert.equal(await ana.getByLabel("Hard").isChecked(), true);
  await press(ana, "Computer");
  for (const text of ["You keep three marks", "Hard bot", "3:00"]) await sees(ana, text);
  const room = `rooms/${ana.url().slice(-6)}`;
  await follow(ana, "tttd");
  await until(async () => !(await server.api("GET", room)).seats.O.online);
});

scenarioWithBack("Back shows the leaderboard of the same game, as it is now", async ({ server, person }) => {
  const [winner] = await server.ratedGame({ variant: "vanishing" });
  const page = await person(`${server.url}/leaderboard`);
  await page.getByLabel("Vanishing").check();
  await follow(page, "Ana");
  await sees(page, "Rated games");
  await server.api("PATCH", `players/${winner}`, { removed: true });
  await goBack(page);
  await page.getByRole("link", { name: "Bo", exact: true }).waitFor();
  await page.getByRole("link", { name: "Ana" }).waitFor({ state: "detached" });
  assert.equal(await page.getByLabel("Vanishing").isChecked(), true);
});

scenarioWithBack("Back shows the language that has been chosen since", async ({ server, person }) => {
  const page = await person(server.url);
  await follow(page, "Leaderboard");
  await page.locator("h1", { hasText: "Leaderboard" }).waitFor();
  await press(page, "中文");
  await page.locator("html[lang=zh-CN]").waitFor();
  await goBack(page);
  await sees(page, "同屏对战");
});

scenarioWithBack("Back from a call's room is respected, however soon", async ({ server, person }) => {
  const room = await server.room({ clock: { initial_ms: 600_000 } });
  const bo = await server.join(room, "Bo");
  const ana = await person(server.url, { name: "Ana", prepare: (page) => page.clock.install() });
  const token = await ana.evaluate(() => localStorage.getItem("tttd.token"));
  await (await server.join(room, "Ana", token)).send({ type: "set_hidden", hidden: true });
  await bo.send({ type: "move", cell: 4 });
  await ana.locator(".table ttt-board").waitFor();
  await goBack(ana);
  await sees(ana, "Play a friend");
  await ana.locator(".banner ttt-clock").waitFor();
  // A page that means to set out asks the server first.
  await ana.evaluate(() => {
    globalThis.asked = [];
    globalThis.fetch = (path) => new Promise(() => globalThis.asked.push(path));
  });
  await ana.clock.runFor(1000);
  assert.deepEqual(await ana.evaluate(() => globalThis.asked), []);
});
