import assert from "node:assert/strict";
import { until } from "../support/processes.js";
import { scenario } from "./support/suite.js";
import { confirm, fill, follow, leaveSeat, play, press, sees, showsBoard, showsScore, stopsSeeing } from "./support/user.js";

scenario("a second tab is the same player, and can take the other side", async ({ server, person }) => {
  const url = await server.room();
  const first = await person(url);
  await sees(first, "You play O");
  await first.reload();
  await sees(first, "You play O");
  const second = await first.device.open(url);
  await sees(second, "both tabs are the same player");
  assert.equal(first.$(".notice"), null);

  await press(second, "Play the other side here");
  await play([first, second], [4, 0]);
  await second.reload();
  await sees(second, "You play X");
});

scenario("a spectator takes the seat of somebody who leaves", async ({ server, pair, person }) => {
  const url = await server.room();
  const [ana, bo] = await pair(url);
  const cy = await person(url);
  await sees(cy, "You are watching");
  await play([ana], [4]);
  await leaveSeat(bo);
  await until(() => bo.address.endsWith("?watch"));
  await press(cy, "Take the seat");
  await play([cy], [0]);
  await showsBoard(bo, "X...O....");
});

scenario("a spectator who reloads stays one, and a player who has lost their seat is told", async ({ server, pair, person }) => {
  const url = await server.room();
  const [ana, bo] = await pair(url);
  const cy = await person(url, { name: "Cy" });
  await sees(cy, "You are watching");
  const otherTab = await bo.device.open(url);
  bo.close();
  await leaveSeat(otherTab);
  await sees(ana, "Waiting for an opponent");

  await cy.reload();
  await press(cy, "Take the seat");
  await sees(cy, "You play X");
  await bo.goto(url);
  await sees(bo, "Your seat was freed while you were away.");
});

scenario("whoever sits down after a game has neither won nor lost it", async ({ server, pair, person }) => {
  const url = await server.room({ listed: true });
  const [ana, bo] = await pair(url);
  const cy = await person(url, { name: "Cy" });
  const home = await person(server.url);
  await sees(home, "Ana v Bo");
  await confirm(bo, "Resign");
  await stopsSeeing(home, "Ana v Bo");
  await sees(ana, "You win!");
  await leaveSeat(ana);
  await press(cy, "Take the seat");
  await sees(cy, "That game was before you sat down");
  await sees(cy, "Ana wins", "h1");
  await showsScore(cy, "O 0, X 0, draws 0");

  await leaveSeat(bo);
  await press(cy, "Easy");
  await sees(ana, "Easy bot");
  await sees(ana, "Bo resigned");
});

scenario("your own game in the lobby is your seat, and a link to watch it offers the seat", async ({ server, pair }) => {
  const url = await server.room({ rated: true, listed: true });
  const [ana] = await pair(url);
  await ana.goto(server.url);
  await follow(ana, /Ana v Bo.*Your seat/);
  await sees(ana, "Your turn", "h1");
  await ana.goto(`${url}?watch`);
  await press(ana, "Back to your seat");
  await sees(ana, "Your turn");
});

scenario("a code is taken as people type or paste it", async ({ server, person }) => {
  const url = await server.room();
  const code = url.slice(-6);
  const page = await person(server.url);
  const enter = async (typed, action) => {
    await page.goto(server.url);
    await fill(page, "Have a code?", typed);
    await press(page, action);
  };
  await enter("nope", "Join");
  await sees(page, "No room has that code");
  await enter(` ${code.slice(0, 3)}-${code.slice(3)}`.toLowerCase(), "Watch");
  await sees(page, "You are watching");
  await enter(`Come and play: ${url}!`, "Join");
  await sees(page, "You play O");
  await page.goto(`${server.url}/r/BBBBBB`);
  await sees(page, "No such room");
});
