import assert from "node:assert/strict";
import { assertAccessible, cell, PHONE, play, press, sees } from "./support/browser.js";
import { HOST_TOKEN } from "./support/server.js";
import { scenario } from "./support/suite.js";

const PROJECTOR = { viewport: { width: 1280, height: 720 }, reducedMotion: "reduce" };
const FIRST_WINS = [0, 3, 1, 4, 2];
const SECOND_WINS = [8, 0, 7, 1, 3, 2];

const queueOn = async (page, names) => {
  await page.locator(".queue li").first().getByText(names[0]).waitFor();
  assert.deepEqual(await page.locator(".queue li").allTextContents(), names);
};

scenario("four friends play three games round a table, through a reload and a kill", async ({ server, pair, person }) => {
  const url = await server.room();
  const [ana, bo] = await pair(url, PHONE);
  assert.equal(await ana.getByText("winner stay").count(), 0);
  const cy = await person(url, { name: "Cy", ...PHONE });
  await press(ana, "Let the winner stay on");
  await press(cy, "I’m next");
  const di = await person(`${url}?watch`, { name: "Di" });
  await di.getByRole("button", { name: "I’m next" }).press("Enter");
  await sees(di, "You are number 2 in the queue");
  await di.reload();
  await sees(di, "You are number 2 in the queue");
  for (const page of [ana, di]) await assertAccessible(page);

  await play([ana, bo], FIRST_WINS);
  await sees(cy, "Your turn");
  await queueOn(bo, ["Di", "Bo"]);
  await play([cy, ana], SECOND_WINS);
  await server.kill();
  await server.restart();
  await sees(di, "Your turn");
  await sees(bo, "Ana has 2 wins in a row");
  await play([di, ana], FIRST_WINS);
  await sees(bo, "Your turn");
  await queueOn(ana, ["Cy", "Ana"]);
  await sees(ana, "Best run: 2, by Ana");
  await press(cy, "Leave the queue");
  await sees(ana, "You are next");
});

scenario("somebody in the queue who has gone to another page is called to their seat", async ({ server, person }) => {
  const ana = await person(server.url, { name: "Ana" });
  await ana.getByText("Change the game").click();
  await ana.getByLabel("The winner stays on").check();
  await press(ana, "Play with friends in turn");
  await sees(ana, "Waiting for an opponent");
  const bo = await person(ana.url(), { name: "Bo" });
  await sees(bo, "Ana’s turn");
  const cy = await person(ana.url(), { name: "Cy" });
  await press(cy, "I’m next");
  await sees(cy, "You are next");
  await cy.goto(`${server.url}/leaderboard`);
  await play([ana, bo], FIRST_WINS);
  await sees(cy, "Your turn");
});

scenario("everyone plays the champion, with the wall open", async ({ server, person }) => {
  const wall = await person(`${server.url}/wall`, PROJECTOR);
  const code = await server.tournament({}, 1);
  const ana = await person(`${server.url}/t/${code}`, { name: "Ana", ...PHONE });
  await press(ana, "Enter");
  await sees(ana, "You are entered");
  const { standings } = await server.api("POST", `tournaments/${code}/start`);
  await sees(ana, "The match starts when");
  await server.api("POST", `tournaments/${code}/matches/1/settle`, {
    winner: standings.find(({ name }) => name === "Ana").player,
  });
  const host = await person(`${server.url}/host#${HOST_TOKEN}`);
  await host.locator(`a[href="t/${code}"]`).click();
  const guest = await person(`${server.url}/t/${code}`, PHONE);
  for (const page of [ana, guest]) await sees(page, "Ana is the champion");

  await press(host, "Everyone against the champion");
  await sees(wall, "Everyone against Ana");
  await sees(ana, "Your turn");
  for (const voter of [host, guest]) await sees(voter, "with the crowd");
  await play([ana], [4]);
  await cell(guest, 1).tap();
  await cell(guest, 0).tap();
  for (const page of [wall, host]) await cell(page, 0).locator(".votes", { hasText: "1" }).waitFor();
  await sees(wall, "Votes: 1 of 2");
  await sees(ana, "Votes: 1 of 2");
  assert.equal(await ana.locator(".votes").count(), 0);
  await guest.reload();
  await guest.getByRole("button", { name: /your vote, 1 vote/ }).waitFor();
  await cell(host, 0).press("Enter");
  await sees(ana, "Your turn");

  await play([ana], [2]);
  for (const voter of [guest, host]) await cell(voter, 1).click();
  await sees(ana, "Your turn");
  await play([ana], [8]);
  await cell(guest, 3).click();
  for (const page of [guest, wall]) await assertAccessible(page);
  await sees(ana, "Your turn");
  await play([ana], [6]);
  await sees(wall, "Ana wins");
});
