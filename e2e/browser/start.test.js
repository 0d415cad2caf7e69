import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { HOST_TOKEN } from "../support/server.js";
import { assertAccessible, follow, PHONE, press, sees } from "./support/browser.js";
import { scenario } from "./support/suite.js";

scenario("a host gets from the opened page, through a phone and a rehearsal, to a real evening", async ({ server, person }) => {
  const { code } = await server.api("POST", "../screens/sign-in-codes");
  const host = await person(`${server.url}/host#code=${code}`);
  await sees(host, "Scan this with your phone");
  assert.equal(host.url(), `${server.url}/host`);
  await press(host, "Help a phone to connect");
  await sees(host, `Open TCP port ${server.port}`);
  await assertAccessible(host);

  const phone = await person(`${server.url}/?scanned`, { ...PHONE, name: "Sam" });
  await sees(phone, "Pick a game");
  await sees(host, "A phone got through");
  const [wall] = await Promise.all([host.context().waitForEvent("page"), follow(host, "Open the wall")]);

  await press(host, "Rehearse");
  await sees(host, "This is a rehearsal");
  await wall.locator(".entrants li:nth-child(3)").waitFor();
  await follow(phone, "Rehearsal");
  await press(phone, "Enter");
  await sees(wall, "Sam");
  await press(host, "Next: warm up");
  await press(host, "Start the arena");
  await phone.locator('.cell[aria-disabled="false"]').first().click();
  await wall.locator(".games [data-mark]").first().waitFor();

  await press(host, "End the rehearsal");
  await press(host, "Yes, go on");
  await sees(phone, "It was a rehearsal");
  await sees(wall, "Scan to play");
  await press(host, "Open the doors");
  await follow(phone, "Back to the start");
  await follow(phone, "Game night");
  await press(phone, "Enter");
  await sees(wall, "Sam");
  assert.equal(await wall.locator(".entrants li").count(), 1);

  assert.deepEqual((await server.api("GET", "tournaments")).tournaments, []);
  assert.deepEqual(
    (await server.api("GET", "players?name=")).players.map(({ name }) => name),
    ["Sam"],
  );
  const sam = await phone.evaluate(() => localStorage.getItem("tttd.token"));
  assert.deepEqual((await server.api("GET", "me/rivals", undefined, sam)).rivals, []);
  assert.deepEqual((await server.api("GET", "me/games", undefined, sam)).games, []);
});

scenario("the backup button saves one file", async ({ server, person }) => {
  await server.ratedGame();
  const host = await person(`${server.url}/host#${HOST_TOKEN}`);
  const [download] = await Promise.all([host.waitForEvent("download"), press(host, "Download a backup")]);
  assert.match(download.suggestedFilename(), /^tttd-[\d-]+\.db$/);
  assert.match(await readFile(await download.path(), "latin1"), /^SQLite format 3.*Ana/s);
});
