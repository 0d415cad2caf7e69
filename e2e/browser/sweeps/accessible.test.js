import { solutionOf } from "../../support/puzzles.js";
import { entrantsToken, HOST_TOKEN } from "../../support/server.js";
import { assertAccessible, follow, NARROW, PROJECTOR, play, press, pressInMenu, sees } from "../support/browser.js";
import { scenario } from "../support/suite.js";

const LONG_NAME = "W".repeat(24);

scenario("the pages of a game pass axe and fit 320 px", async ({ server, person }) => {
  const page = await person(server.url, { ...NARROW, name: LONG_NAME });
  await page.getByText("Clock and more").click();
  await page.getByLabel("Custom").check();
  await assertAccessible(page);

  const url = await server.room({ rated: true, clock: { initial_ms: 600_000, increment_ms: 0 } });
  const opponent = await server.join(url, "﷽".repeat(24));
  await page.goto(url);
  await sees(page, "’s turn");
  for (const [theirs, mine] of [
    [0, 3],
    [1, 4],
  ]) {
    await opponent.send({ type: "move", cell: theirs });
    await play([page], [mine]);
  }
  await opponent.send({ type: "chat", text: "hello" });
  await opponent.send({ type: "offer", kind: "draw" });
  await sees(page, "offers a draw");
  await assertAccessible(page);

  await opponent.send({ type: "move", cell: 2 });
  await follow(page, "Replay");
  await sees(page, "Exact");
  await assertAccessible(page);

  await page.goto(`${server.url}/leaderboard`);
  await sees(page, LONG_NAME);
  await assertAccessible(page);
  await follow(page, LONG_NAME);
  await sees(page, "Rated games");
  await assertAccessible(page);

  await page.goto(`${server.url}/me`);
  await press(page, "中文");
  await sees(page, "从本服务器注销");
  await assertAccessible(page);
  await press(page, "English");
  await press(page, "Use on another device");
  await sees(page, "It works once");
  await assertAccessible(page);
});

scenario("the parts that only some rooms have pass axe and fit 320 px", async ({ server, person }) => {
  const page = await person(await server.room({ rotation: "winner_stays" }), NARROW);
  await sees(page, "Waiting for an opponent");
  await assertAccessible(page);
  await server.join(page.url(), "Bo");
  await (await server.join(page.url(), LONG_NAME)).send({ type: "queue" });
  await page.locator(".queue li").waitFor();
  await assertAccessible(page);
  await pressInMenu(page, "Change game");
  await assertAccessible(page);

  const crowd = await server.room({ opponent: "crowd", opponent_opens: true, vote_ms: 600_000 });
  await server.join(crowd, "Ana");
  await server.join(crowd, "Di"); // who does not vote, so that the vote stays open
  await (await server.join(crowd, "Cy")).send({ type: "vote", cell: 0 });
  const voter = await person(crowd, NARROW);
  await voter.locator(".votes").waitFor();
  await assertAccessible(voter);
});

scenario("the pages of an evening pass axe and fit 320 px", async ({ server, person }) => {
  await server.ratedGame({ listed: true });
  const code = await server.tournament({ name: "Friday", pause_ms: 0, bronze: true }, 4);
  await server.api("POST", `tournaments/${code}/start`);
  const page = await person(`${server.url}/host#${HOST_TOKEN}`, NARROW);
  await sees(page, "Rooms in use");
  await assertAccessible(page);

  await follow(page, "Friday");
  await page.locator("summary", { hasText: "Entrants" }).click();
  await page.locator("li", { hasText: /^Player 1\s*Manage/ }).waitFor();
  await assertAccessible(page);

  await server.settleAll(code);
  for (const [path, text] of [
    ["tournaments", "Friday"],
    ["t/new", "Open for entries"],
    ["nowhere", "Back to the start"],
  ]) {
    await page.goto(`${server.url}/${path}`);
    await sees(page, text);
    await assertAccessible(page);
  }

  await page.setViewportSize(PROJECTOR.viewport);
  await page.goto(`${server.url}/wall`);
  await page.locator(".podium").waitFor();
  await assertAccessible(page);
});

scenario("a puzzle is solved by keyboard, and it and the pages of a return visit pass axe", async ({ server, person }) => {
  const { solution, puzzle } = await solutionOf(server, "2026-12-30");
  const page = await person(`${server.url}/puzzle?date=${puzzle}`, NARROW);
  await page.locator("[data-playable]").waitFor();
  await assertAccessible(page);
  for (const cell of solution) await page.locator(`[data-playable] [data-cell="${cell}"]:not([data-mark])`).press("Enter");
  await sees(page, "Solved!");
  await press(page, "Share");
  await assertAccessible(page);

  await page.goto(await server.room({ variant: "gomoku", opponent: "bot", level: "2" }));
  await page.locator(".bubble").waitFor();
  await play([page], [112]);
  await assertAccessible(page);
  await page.goto(server.url);
  await sees(page, "Today’s puzzle");
  await assertAccessible(page);
});

scenario("the pages of a returning guest, an audience and a season pass axe and fit 320 px", async ({ server, person }) => {
  const { evening } = await server.api("POST", "evenings", { pause_ms: 0 });
  for (const n of [1, 2])
    await server.api("POST", `tournaments/${evening}/players`, { name: LONG_NAME.slice(n) }, entrantsToken(n));
  const { play_off } = await server.api("POST", `evenings/${evening}/steps`, { from: "gather", to: "play_off" });
  const page = await person(`${server.url}/t/${evening}`, NARROW);
  await sees(page, "Who will win?");
  await assertAccessible(page);
  await press(page, "I have been here before");
  await page.locator(".regular").first().waitFor();
  await assertAccessible(page);
  await page.locator(".regular").first().click();
  await page.goto(`${server.url}/remote#${HOST_TOKEN}`);
  await sees(page, "Back with a new phone");
  await assertAccessible(page);

  await server.settleAll(play_off);
  await server.api("POST", `evenings/${evening}/steps`, { from: "play_off", to: "over" });
  await page.goto(`${server.url}/season`);
  await page.locator(".ranking").waitFor();
  await assertAccessible(page);
});
