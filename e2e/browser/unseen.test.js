// Nothing that decides a game, or takes a seat, happens out of sight.

import assert from "node:assert/strict";
import { PHONE, play, press, sees, showsBoard } from "./support/browser.js";
import { scenario } from "./support/suite.js";

const SHORT_PHONE = { ...PHONE, viewport: { width: 375, height: 553 } };

async function isInSight(locator) {
  const { y, height } = await locator.boundingBox();
  return y >= 0 && y + height <= locator.page().viewportSize().height;
}

scenario("a spectator who reloads stays one, and a player who has lost their seat is told", async ({ server, pair, person }) => {
  const url = await server.room();
  const [ana, bo] = await pair(url);
  const cy = await person(url, { name: "Cy" });
  await sees(cy, "You are watching");
  const otherTab = await bo.context().newPage();
  await otherTab.goto(url);
  await bo.goto("about:blank");
  await press(otherTab, "Leave seat");
  await press(otherTab, "Leave seat");
  await sees(ana, "Waiting for an opponent");

  await cy.reload();
  await press(cy, "Take the seat");
  await sees(cy, "You play X");
  await bo.goto(url);
  await sees(bo, "Your seat was freed while you were away.");
});

scenario("Change game closes when the friend plays on, and shows its warning on a short phone", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room(), SHORT_PHONE);
  await play([ana, bo], [0, 3, 1, 4, 2]);
  await press(ana, "Change game");
  await ana.getByLabel("Misère").check();
  await press(bo, "Restart");
  await ana.locator("dialog[open]").waitFor({ state: "detached" });

  await play([bo, ana], [4, 0]);
  await press(ana, "Change game");
  assert.equal(await isInSight(ana.getByText("This ends the game that is being played.")), true);
  await play([bo], [8]);
  await ana.locator("dialog[open]").waitFor({ state: "detached" });
  await showsBoard(ana, "O...X...X");
});

scenario("a search shows on every page until it is cancelled, and takes nobody from a friend's room", async (world) => {
  const { server, person } = world;
  const ana = await person(server.url, { name: "Ana" });
  await sees(ana, "Quick match");
  const ask = async () => server.api("POST", "match", {}, await ana.evaluate(() => localStorage.getItem("tttd.token")));
  await ask();
  await ana.goto(`${server.url}/leaderboard`);
  await sees(ana, "Looking for an opponent at Classic");
  await press(ana, "Stop looking");
  await ana.getByText("Looking for an opponent").waitFor({ state: "detached" });

  await ask();
  const room = await server.room();
  await ana.clock.install();
  await ana.goto(room);
  await sees(ana, "Waiting for an opponent");
  await sees(ana, "Looking for an opponent at Classic");
  await server.api("POST", "match", {});
  await sees(ana, "An opponent is waiting for you");
  await ana.clock.runFor(4000);
  assert.equal(ana.url(), room);
});

scenario("a match counts down to each deadline, and says which was missed", async ({ server, person }) => {
  const code = await server.tournament({ no_show_ms: 4000 }, 0);
  const pages = [];
  for (const name of ["Ana", "Bo"]) {
    const page = await person(`${server.url}/t/${code}`, { name, ...SHORT_PHONE });
    await press(page, "Enter");
    await sees(page, "You are entered as");
    pages.push(page);
  }
  const [ana, bo] = pages;
  await bo.goto("about:blank");
  await server.api("POST", `tournaments/${code}/start`);
  await server.api("POST", `tournaments/${code}/pause`);
  await sees(ana, "The tournament is paused.");
  await server.api("POST", `tournaments/${code}/resume`);
  await sees(ana, /Time left to come: 0:0\d/);
  await server.api("POST", `tournaments/${code}/pause`);
  await bo.goto(ana.url());
  await sees(bo, "The tournament is paused.");
  await server.api("POST", `tournaments/${code}/resume`);
  await sees(ana, /Time for this move: 0:0\d/);
  await sees(ana, "did not move in time");
  await sees(ana, "A move took too long.");
});
