import assert from "node:assert/strict";
import { cell, goBack, play, press, sees, showsBoard, stopTime } from "./support/browser.js";
import { HOST_TOKEN, unreliableNetwork } from "./support/server.js";
import { scenario, scenarioWithBack } from "./support/suite.js";

const follow = (page, name) => page.getByRole("link", { name }).first().click();
const confirmed = async (page, name) => {
  await press(page, name);
  await page.locator("dialog[open]").getByRole("button", { name }).click();
};

scenarioWithBack("after Back, the game that shows as chosen is the one that starts", async ({ server, person }) => {
  const page = await person(server.url);
  await page.getByText("Change the game").click();
  for (const choice of ["Gomoku", "3 min", "Hard"]) await page.getByLabel(choice).check();
  await press(page, "Play the computer");
  await sees(page, "Hard bot");
  await goBack(page);
  await page.locator("summary", { hasText: "Gomoku · 3 min" }).waitFor();
  assert.equal(await page.getByLabel("Hard").isChecked(), true);
  await press(page, "Play the computer");
  await sees(page, "Five or more");
  await sees(page, "Hard bot");
  await sees(page, "3:00");
});

scenarioWithBack("leaving a page leaves its room, and the leaderboard keeps its variant", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room());
  await follow(ana, "tttd");
  await bo.locator(".seat.O", { hasText: "Offline" }).waitFor();
  await follow(ana, "Leaderboard");
  await ana.getByLabel("Ultimate").check();
  await follow(ana, "tttd");
  await sees(ana, "Play a friend");
  await goBack(ana);
  await sees(ana, "Nobody has a rating");
  assert.equal(await ana.getByLabel("Ultimate").isChecked(), true);
});

const LONG_CLOCK = { clock: { initial_ms: 3_000_000, increment_ms: 0 } };
const clockOf = (page, mark) => page.locator(`.seat.${mark} ttt-clock`);

scenario("a clock runs on while the network is cut, and the page does not call that safe", async ({ t, server, person }) => {
  const network = await unreliableNetwork(t, server);
  const url = await server.room(LONG_CLOCK);
  const ana = await person(url);
  await sees(ana, "Waiting for an opponent");
  const bo = await person(network.via(url));
  await play([ana], [4]);
  await clockOf(bo, "X").getByText("49:5").waitFor();
  network.down();
  await sees(bo, "The clock may be running");
  const atCut = await clockOf(bo, "X").textContent();
  await bo.waitForFunction((atCut) => document.querySelector(".seat.X ttt-clock").textContent < atCut, atCut);
});

scenario("a page whose script stalled shows the server's clock again", async ({ server, pair }) => {
  const url = await server.room(LONG_CLOCK);
  const [ana, bo] = await pair(url);
  const stall = bo.evaluate(() => {
    console.log("stalling");
    for (const until = Date.now() + 6000; Date.now() < until; );
  });
  await bo.waitForEvent("console");
  await play([ana], [4]);
  await stall;
  // Each page counts down by itself, so they agree only if the late one has been put right.
  const seconds = async (page) =>
    (await clockOf(page, "X").textContent()).split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
  await sees(bo, "Your turn");
  for (let tries = 0; (await seconds(bo)) > (await seconds(ana)) + 1; tries++) {
    assert.ok(tries < 100, "the stalled page still shows too much time");
    await bo.waitForTimeout(100);
  }
});

scenario("whoever sits down after a game has neither won nor lost it", async ({ server, pair, person }) => {
  const url = await server.room({ listed: true });
  const [ana, bo] = await pair(url);
  const cy = await person(url, { name: "Cy" });
  const home = await person(server.url);
  await sees(home, "Ana v Bo");
  await confirmed(bo, "Resign");
  await sees(home, "No public games just now");
  await confirmed(ana, "Leave seat");
  await press(cy, "Take the seat");
  await sees(cy, "That game was before you sat down");
  await cy.getByRole("heading", { name: "Ana wins" }).waitFor();
  await cy.getByRole("img", { name: "Score: O 0, X 0, draws 0" }).waitFor();

  await confirmed(bo, "Leave seat");
  await press(cy, "Easy");
  await sees(ana, "Easy bot");
  await sees(ana, "Bo resigned");
});

scenario("a replay gives each move to who made it, and leads back to the room without seating anyone", async (world) => {
  const url = await world.server.room();
  const [ana, bo] = await world.pair(url);
  await play([ana, bo], [4, 1, 0, 2]);
  await confirmed(ana, "Leave seat");
  const cy = await world.person(url, { name: "Cy" });
  await play([cy, bo, cy], [5, 6, 8]);
  for (const page of [ana, bo]) await follow(page, "Replay");
  await ana.getByRole("button", { name: /^3, O/ }).click();
  await sees(ana, "Ana played row 1, column 1");
  await ana.getByRole("button", { name: /^5\?!, O/ }).click();
  await sees(ana, "Cy played row 2, column 3");
  await sees(ana, "This missed a win. Better was row 3, column 3.");

  await confirmed(cy, "Leave seat");
  await follow(ana, "Go to the room");
  await sees(ana, "A seat is free");
  await follow(bo, "Go to the room");
  await bo.locator(".seat.X", { hasText: "You" }).waitFor();
  await bo.waitForURL(url);
});

scenario("ultimate's replay shows the board that had to be played", async ({ server, person }) => {
  const page = await person(await server.room({ variant: "ultimate", opponent: "local" }));
  await play([page, page], [40, 32, 16]);
  await confirmed(page, "Resign");
  await follow(page, "Replay");
  await press(page, "Previous move");
  const states = await page.locator(".small-boards > div").evaluateAll((boards) => boards.map((board) => board.dataset.state));
  assert.deepEqual(states, [".", ".", "playable", ".", ".", ".", ".", ".", "."]);
});

scenario("what becomes of an offer is told, and one that was declined cannot be repeated", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room());
  await play([ana, bo], [4, 0]);
  await press(ana, "Offer draw");
  await press(bo, "Decline");
  await sees(ana, "Bo declined the draw");
  assert.equal(await ana.getByRole("button", { name: "Offer draw" }).isDisabled(), true);
  await press(bo, "Offer draw");
  await sees(ana, "Bo offers a draw");
  await press(bo, "Take back");
  await sees(ana, "Bo withdrew the draw offer");
  await play([ana], [8]);
  await sees(bo, "Ana declined the takeback");
});

scenario("a closed room, a deleted tournament and a failed save say so", async ({ server, person }) => {
  const url = await server.room();
  const code = await server.tournament({}, 2);
  const [inRoom, inCup] = [await person(url), await person(`${server.url}/t/${code}`)];
  await sees(inRoom, "Waiting for an opponent");
  await sees(inCup, "Player 1");
  await server.api("DELETE", `rooms/${url.slice(-6)}`);
  await server.api("DELETE", `tournaments/${code}`);
  for (const [page, text] of [
    [inRoom, "This room has been closed"],
    [inCup, "This tournament has been deleted"],
  ]) {
    await sees(page, text);
    await page.reload();
    await sees(page, text);
  }
});

scenario("the host's chat box shows what is stored after a failed save", async ({ server, person }) => {
  const host = await person(`${server.url}/host#${HOST_TOKEN}`);
  await host.route("**/api/v1/host", (route) => route.abort());
  await host.getByLabel("Allow chat").click();
  await sees(host, "The server is unavailable");
  assert.equal(await host.getByLabel("Allow chat").isChecked(), true);
});

scenario("a late tap acts on the game that it was meant for", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room(), { prepare: (page) => page.clock.install() });
  await play([ana, bo], [0, 3, 1, 4, 2]);
  const replay = ana.getByRole("link", { name: "Replay" });
  await replay.click({ trial: true });
  const [restartAt, replayAt] = [await ana.getByRole("button", { name: "Restart" }).boundingBox(), await replay.boundingBox()];
  // With her page's time stopped, Ana's taps come at once after the change, however slow the machine is.
  await stopTime(ana);
  await ana.clock.runFor(1000); // so that the game's end has settled
  await press(bo, "Restart");
  await play([bo], [4]);
  await showsBoard(ana, "....X....");
  await ana.mouse.click(restartAt.x + 20, restartAt.y + 20);
  await ana.mouse.click(replayAt.x + 20, replayAt.y + 20);
  await ana.waitForURL(/\/g\//);
  await showsBoard(ana, "OOOXX....");
  await showsBoard(bo, "....X....");
});

scenario("restarting a game between two people asks first", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room());
  await play([ana, bo], [4, 0]);
  await press(ana, "Restart");
  await sees(ana, "This game is still being played");
  await press(ana, "Cancel");
  await play([ana], [8]);
  await confirmed(ana, "Restart");
  await sees(bo, "Ana restarted the game");
});

scenario("on a slow network a line is posted once, and the next is not wiped", async ({ t, server, person }) => {
  const network = await unreliableNetwork(t, server);
  const page = await person(network.via(await server.room()));
  const field = page.getByLabel("Say something");
  await field.fill("one");
  network.hang();
  for (const key of ["Enter", "Enter", "t", "w", "o"]) await page.keyboard.press(key);
  network.resume();
  await page.locator(".lines").getByText("one").first().waitFor();
  await page.keyboard.press("Enter");
  await page.locator(".lines").getByText("two").waitFor();
  assert.deepEqual(await page.locator(".lines p > bdi").allTextContents(), ["one", "two"]);

  await field.fill("x".repeat(281));
  await page.keyboard.press("Enter");
  await sees(page, "Too long");
  assert.equal(await field.inputValue(), "x".repeat(281));
});

scenario("on one device, a draw is asked about, Resign says who, and there is no name to change", async ({ server, person }) => {
  const page = await person(await server.room({ opponent: "local" }));
  await play([page], [4]);
  await press(page, "Resign");
  await sees(page, /Does .Player X. resign/);
  await press(page, "Cancel");
  assert.equal(await page.getByRole("button", { name: "Change name" }).count(), 0);
  await press(page, "Draw");
  await sees(page, "Do you both agree");
  await press(page, "Draw");
  await sees(page, "Both agreed to a draw");
});

scenario("by keyboard, Copy is near, the focus has a look of its own, and a dialog gives it back", async ({ server, person }) => {
  const url = await server.room();
  const ana = await person(url);
  await sees(ana, "Waiting for an opponent");
  for (let tabs = 0; tabs < 5; tabs++) await ana.keyboard.press("Tab");
  assert.equal(await ana.locator(":focus").textContent(), "Copy");

  await person(url);
  await cell(ana, 0).and(ana.locator("[aria-disabled=false]")).press("Enter");
  await ana.locator(".cell.last").waitFor();
  const [outline, lastMove] = await cell(ana, 0).evaluate((cell) => [
    getComputedStyle(cell).outlineColor,
    getComputedStyle(cell).boxShadow,
  ]);
  assert.ok(!lastMove.includes(outline), `both are ${outline}`);

  await ana.getByRole("button", { name: "Resign" }).press("Enter");
  await ana.keyboard.press("Escape");
  assert.equal(await ana.locator(":focus").textContent(), "Resign");
  for (const key of ["Enter", "Tab", "Enter"]) await ana.keyboard.press(key);
  await ana.locator("h1:focus", { hasText: "wins" }).waitFor();
});
