import assert from "node:assert/strict";
import { cell, play, press, sees, showsBoard } from "./support/browser.js";
import { scenario } from "./support/suite.js";

scenario("two people win and draw on an insecure origin while a third watches", async ({ server, person }) => {
  const ana = await person(server.url, { name: "Ana" });
  assert.equal(await ana.evaluate(() => isSecureContext), false);
  await press(ana, "Play a friend");
  const viewer = await person(await ana.getByLabel("Link to watch only").inputValue());
  await sees(viewer, "Waiting for players");
  const bo = await person(await ana.getByLabel("Invite link").inputValue());
  const everyone = [ana, bo, viewer];
  await sees(bo, "You play X");
  await sees(ana, "1 watching");
  await ana.waitForFunction(() => document.title.includes("Your turn"));

  await play([ana, bo], [0, 3, 1]);
  await bo.reload();
  await showsBoard(bo, "OO.X.....");
  await play([bo, ana], [4, 2]);
  await sees(ana, "You win!");
  await sees(viewer, "Ana wins");
  assert.equal(await viewer.locator(".cell.winning").count(), 3);

  await press(bo, "Restart");
  for (const page of everyone) await showsBoard(page, ".........");
  await sees(viewer, "restarted the game");
  await play([bo, ana], [0, 1, 2, 4, 3, 5, 7, 6, 8]);
  for (const page of everyone) {
    await page.getByRole("heading", { name: "Draw" }).waitFor();
    await page.getByRole("img", { name: "Score: O 1, X 0, draws 1" }).waitFor();
  }
});

scenario("a double click on a shared device makes one move", async ({ server, person }) => {
  const page = await person(server.url);
  await press(page, "Play on this device");
  await cell(page, 4).dblclick();
  await sees(page, "Player X’s turn");
  await play([page], [0]);
  await showsBoard(page, "X...O....");
  assert.equal(await page.locator(".toast").count(), 0);
});

scenario("a double click takes back one move", async ({ server, person }) => {
  const page = await person(await server.room({ opponent: "local" }));
  await play([page, page], [4, 0, 8]);
  // The second click comes after the first has been answered, when it would name a position that is still current.
  const takeBack = page.getByRole("button", { name: "Take back" });
  await takeBack.click();
  await showsBoard(page, "X...O....");
  await takeBack.dispatchEvent("click", { detail: 2 });
  await play([page], [2]);
  await showsBoard(page, "X.O.O....");
});

scenario("a page that could not load says so, and loads when asked again", async ({ server, person }) => {
  const page = await person(`${server.url}/leaderboard`, {
    prepare: (page) => page.route("**/api/v1/**", (route) => route.abort()),
  });
  await sees(page, "The server is unavailable");
  await page.unroute("**/api/v1/**");
  await press(page, "Try again");
  await sees(page, "Nobody has a rating");
});

scenario("a second tab is the same player, and can take the other side", async ({ server, person }) => {
  const url = await server.room();
  const first = await person(url);
  await sees(first, "You play O");
  await first.reload();
  await sees(first, "You play O");
  const second = await first.context().newPage();
  await second.goto(url);
  await sees(second, "both tabs are the same player");
  assert.equal(await first.locator(".notice").count(), 0);

  await press(second, "Play the other side here");
  await play([first, second], [4, 0]);
  await second.reload();
  await sees(second, "You play X");
});

scenario("a code is taken as people type or paste it", async ({ server, person }) => {
  const url = await server.room();
  const code = url.slice(-6);
  const fullWidth = code.replace(/./g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0));
  const page = await person(server.url);
  const enter = async (typed, action) => {
    await page.goto(server.url);
    await page.getByLabel("Have a code?").fill(typed);
    await press(page, action);
  };
  await enter("nope", "Join");
  await sees(page, "No room has that code");
  await enter(fullWidth, "Watch");
  await sees(page, "You are watching");
  for (const typed of [` ${code.slice(0, 3)}-${code.slice(3)}`.toLowerCase(), `Come and play: ${url}!`]) {
    await enter(typed, "Join");
    await sees(page, "You play O");
  }
  await page.goto(`${server.url}/r/BBBBBB`);
  await sees(page, "No such room");
});

scenario("a spectator takes the seat of somebody who leaves", async ({ server, pair, person }) => {
  const url = await server.room();
  const [ana, bo] = await pair(url);
  const cy = await person(url);
  await sees(cy, "You are watching");
  await play([ana], [4]);
  await press(bo, "Leave seat");
  await press(bo, "Leave seat");
  await bo.waitForURL(/\?watch$/);
  await press(cy, "Take the seat");
  await play([cy], [0]);
  await showsBoard(bo, "X...O....");
});

scenario("the invite is copied over plain http, and a failure is not called a copy", async ({ server, person }) => {
  const url = await server.room();
  const page = await person(url);
  const copy = page.getByRole("button", { name: "Copy" }).first();
  await copy.click();
  await sees(page, "Copied");
  await page.getByLabel("Say something").press("ControlOrMeta+v");
  assert.equal(await page.getByLabel("Say something").inputValue(), url);

  await page.evaluate(() => Object.assign(document, { execCommand: () => false }).title);
  await copy.click();
  await sees(page, "would not copy");
});
