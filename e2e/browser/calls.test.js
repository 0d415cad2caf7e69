import assert from "node:assert/strict";
import { assertAccessible, cell, goBack, PHONE, play, press, sees, setLocked } from "./support/browser.js";
import { unreliableNetwork } from "./support/server.js";
import { scenario, scenarioWithBack } from "./support/suite.js";

const follow = (page, name) => page.getByRole("link", { name }).first().click();

/** Enters Ana against somebody who never comes. */
async function entrant({ server, person }, via = (url) => url) {
  const code = await server.tournament({}, 1);
  const ana = await person(via(`${server.url}/t/${code}`), { name: "Ana", ...PHONE });
  await press(ana, "Enter");
  await sees(ana, "You are entered as Ana");
  const start = async () => (await server.api("POST", `tournaments/${code}/start`)).matches[0].room;
  return { ana, start };
}

const comesTo = (page, room) => page.waitForURL(`**/r/${room}`);

/** A page's timers fire in order, so one that a call had set would have led away by the end of this. */
async function stays(page) {
  const url = page.url();
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 1000)));
  assert.equal(page.url(), url);
}

scenario("an entrant is called from any page, for each game, and is only offered it while busy", async ({ server, person }) => {
  const { tournament } = await server.api("POST", "tournaments", { format: "round_robin", pause_ms: 0 });
  const pages = [];
  for (const name of ["Ana", "Bo", "Cy", "Di"]) {
    const page = await person(`${server.url}/t/${tournament}`, { name, ...PHONE });
    await press(page, "Enter");
    await sees(page, `You are entered as ${name}`);
    pages.push(page);
  }
  const [atHome, atLeaderboard, typing, playing] = pages;
  await atHome.goto(server.url);
  await sees(atHome, "You will be called to each match");
  await atLeaderboard.goto(`${server.url}/leaderboard`);
  await typing.goto(server.url);
  await typing.getByLabel("Have a code?").fill("KX7");
  await playing.goto(await server.room({ opponent: "bot" }));
  await sees(playing, "Your turn");

  const { matches } = await server.api("POST", `tournaments/${tournament}/start`);
  await sees(playing, "Your match is ready");
  await assertAccessible(playing);
  for (const page of [typing, playing]) await press(page, "Go to the game");
  for (const page of pages) await sees(page, "Game 1 of 2");
  await server.api("POST", `tournaments/${tournament}/pause`);

  const inMatch = pages.filter((page) => page.url().endsWith(matches[0].room));
  if (await inMatch[1].getByText("Your turn").count()) inMatch.reverse();
  await play(inMatch, [0, 3, 1, 4, 2]);
  await follow(inMatch[1], "Replay");
  await sees(inMatch[1], "Analysis");
  await server.api("POST", `tournaments/${tournament}/resume`);
  await sees(inMatch[1], "Game 2 of 2");

  // Leaving on purpose is respected.
  await follow(inMatch[1], "home");
  await sees(inMatch[1], "Play a friend");
  await press(inMatch[1], "Go to the game");
  await cell(inMatch[1], 4).click();
});

scenario("a call is still followed if another page gets in before its room has loaded", async (world) => {
  const { ana, start } = await entrant(world);
  await ana.route("**/r/*", () => {}, { times: 1 }); // it is never answered
  const setOut = ana.waitForRequest("**/r/*");
  const room = await start();
  await setOut;
  await ana.goto(`${world.server.url}/leaderboard`, { waitUntil: "commit" });
  await comesTo(ana, room);
});

scenario("a call that comes before a room's page has its game is followed once it has", async (world) => {
  const { ana, start } = await entrant(world);
  let letThrough;
  const called = new Promise((resolve) => {
    letThrough = resolve;
  });
  await ana.routeWebSocket(/v1\/rooms/, (socket) => {
    socket.connectToServer().onMessage((frame) => called.then(() => socket.send(frame)));
  });
  await ana.goto(await world.server.room());
  const room = await start();
  await sees(ana, "Your match is ready");
  letThrough();
  await comesTo(ana, room);
});

scenario("a call that comes during a game leaves time to see how it ended, and keeps an unsent line", async (world) => {
  const { ana, start } = await entrant(world);
  const casual = await world.server.room();
  await ana.goto(casual);
  await sees(ana, "Waiting for an opponent");
  const bo = await world.person(casual, { name: "Bo" });
  await sees(ana, "Your turn");
  const room = await start();
  await sees(ana, "Your match is ready");
  await play([ana, bo], [0, 3, 1, 4]);
  await ana.locator(".chat input").fill("see you at");
  await ana.evaluate(() => {
    addEventListener("click", () => sessionStorage.setItem("won", Date.now()));
    addEventListener("pagehide", () => sessionStorage.setItem("left", Date.now()));
  });
  await cell(ana, 2).click();
  await comesTo(ana, room);
  const lingered = await ana.evaluate(() => sessionStorage.left - sessionStorage.won);
  assert.ok(lingered > 1000, `the result was shown for ${lingered} ms`);
  assert.equal(await ana.locator(".chat input").inputValue(), "");
  await ana.goto(casual);
  assert.equal(await ana.locator(".chat input").inputValue(), "see you at");
});

scenario("a call waits for typing that begins as it comes, and is followed when the typing is over", async (world) => {
  const { ana, start } = await entrant(world);
  await ana.goto(world.server.url);
  await sees(ana, "You will be called to each match");
  const field = ana.getByLabel("Have a code?");
  await field.evaluate((input) => {
    input.focus();
    const type = new MutationObserver(() => {
      input.value = "KX7";
      type.disconnect();
    });
    type.observe(document.querySelector(".banner"), { childList: true });
  });
  const room = await start();
  await sees(ana, "Your match is ready");
  await stays(ana);
  await field.fill("");
  await comesTo(ana, room);
});

scenario("a phone that wakes before its network follows the call only once the server answers", async (world) => {
  const network = await unreliableNetwork(world.t, world.server);
  const { ana, start } = await entrant(world, network.via);
  await setLocked(ana, true);
  const room = await start();
  await sees(ana, "Your match is ready");
  network.hang();
  await setLocked(ana, false);
  network.down();
  await stays(ana);
  network.up();
  await comesTo(ana, room);
});

scenarioWithBack("Back from a call's room is respected, however soon", async (world) => {
  const { ana, start } = await entrant(world);
  // A page from the cache remembers the call by itself.
  if (!world.backForwardCache) await ana.routeWebSocket(/screens\/me\?room=/, () => {});
  await ana.goto(world.server.url);
  await sees(ana, "You will be called to each match");
  await comesTo(ana, await start());
  await ana.locator("ttt-board").waitFor();
  await goBack(ana);
  await sees(ana, "Your match is ready");
  await stays(ana);
  await sees(ana, "Play a friend");
});
