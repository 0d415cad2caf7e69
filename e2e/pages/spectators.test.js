import assert from "node:assert/strict";
import { until } from "../support/processes.js";
import { HOST_TOKEN } from "../support/server.js";
import { scenario } from "./support/suite.js";
import { buttonNamed, choose, finds, play, press, pressInMenu, sees, seesInTime, shows, tap, textsOf } from "./support/user.js";

const FIRST_WINS = [0, 3, 1, 4, 2];
const SECOND_WINS = [8, 0, 7, 1, 3, 2];

const queueOn = (page, names) => until(() => String(textsOf(page, ".queue li")) === String(names), `the queue ${names}`);

scenario("four friends play round a table, through a reload", async ({ server, pair, person }) => {
  const url = await server.room();
  const [ana, bo] = await pair(url);
  assert.equal(shows(ana, "winner stay"), false);
  const cy = await person(url, { name: "Cy" });
  await pressInMenu(ana, "Let the winner stay on");
  await press(cy, "I’m next");
  await sees(cy, "You are next");
  const di = await person(`${url}?watch`, { name: "Di" });
  await press(di, "I’m next");
  await sees(di, "You are number 2 in the queue");
  await di.reload();
  await sees(di, "You are number 2 in the queue");

  await play([ana, bo], FIRST_WINS);
  await sees(cy, "Your turn");
  await queueOn(bo, ["Di", "Bo"]);
  await play([cy, ana], SECOND_WINS);
  await sees(di, "Your turn");
  await sees(bo, "Ana has 2 wins in a row");
  await queueOn(ana, ["Bo", "Cy"]);
  await press(bo, "Leave the queue");
  await sees(cy, "You are next");
  await play([di, ana], FIRST_WINS);
  await sees(ana, "Best run: 2, by Ana");
});

scenario("somebody in the queue who has gone to another page is called to their seat", async ({ server, person }) => {
  const ana = await person(server.url, { name: "Ana" });
  await choose(ana, "The winner stays on");
  await press(ana, "Play with friends in turn");
  await sees(ana, "Waiting for an opponent");
  const bo = await person(ana.address, { name: "Bo" });
  await sees(bo, "Ana’s turn");
  const cy = await person(ana.address, { name: "Cy" });
  await press(cy, "I’m next");
  await sees(cy, "You are next");
  await cy.goto(`${server.url}/leaderboard`);
  await play([ana, bo], FIRST_WINS);
  await seesInTime(cy, "Your turn", "h1");
});

scenario("everyone plays the champion, with the wall open", async ({ server, person }) => {
  const wall = await person(`${server.url}/wall`);
  const code = await server.tournament({}, 1);
  const ana = await person(`${server.url}/t/${code}`, { name: "Ana" });
  await press(ana, "Enter");
  await sees(ana, "You are entered");
  const { standings } = await server.api("POST", `tournaments/${code}/start`);
  await seesInTime(ana, "The match starts when");
  const winner = standings.find(({ name }) => name === "Ana").player;
  await server.api("POST", `tournaments/${code}/matches/1/settle`, { winner });
  const host = await person(`${server.url}/host#${HOST_TOKEN}`);
  (await finds(host, `a[href="t/${code}"]`)).click();
  const guest = await person(`${server.url}/t/${code}`);
  for (const page of [ana, guest]) await seesInTime(page, "Ana is the champion");

  await press(host, "Everyone against the champion");
  await sees(wall, "Everyone against Ana");
  await seesInTime(ana, "Your turn");
  for (const voter of [host, guest]) await seesInTime(voter, "with the crowd");
  await play([ana], [4]);
  await tap(guest, 1);
  await tap(guest, 0);
  for (const page of [wall, host]) await sees(page, "1", '[data-cell="0"] .votes');
  for (const page of [wall, ana]) await sees(page, "Votes: 1 of 2");
  assert.equal(ana.$(".votes"), null);
  await guest.reload();
  await until(() => buttonNamed(guest, /your vote, 1 vote/));
  await tap(host, 0);

  await play([ana], [2]);
  for (const voter of [guest, host]) await tap(voter, 1);
  await play([ana], [6]);
  await sees(wall, "Ana wins");
});

scenario("the crowd moves when its time is up, though not everyone has voted", async ({ server, person }) => {
  const url = await server.room({ opponent: "crowd", vote_ms: 300 });
  const ana = await person(url);
  await sees(ana, "Your turn");
  const [voter, idler] = [await person(url), await person(url)];
  await sees(idler, "with the crowd");
  await play([ana], [4]);
  await play([voter], [0]);
  await sees(ana, "Your turn");
});
