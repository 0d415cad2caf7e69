import assert from "node:assert/strict";
import { until } from "../support/processes.js";
import { HOST_TOKEN } from "../support/server.js";
import { scenario } from "./support/suite.js";
import {
  buttonNamed,
  choose,
  confirm,
  fieldNamed,
  fill,
  follow,
  inTime,
  play,
  press,
  sees,
  shows,
  stopsSeeing,
  submit,
} from "./support/user.js";

const openHostPage = ({ server, person }) => person(`${server.url}/host#${HOST_TOKEN}`);

scenario("people chat and react, can mute it, and the host can step in", async (world) => {
  const { server, pair, person } = world;
  const url = await server.room();
  const [ana, bo] = await pair(url);
  await submit(ana, "Say something", "<b>good luck</b>");
  const viewer = await person(url, { name: "Vi" });
  await sees(viewer, "<b>good luck</b>");
  await press(bo, "Mute chat");
  await press(viewer, "🔥");
  await sees(ana, "🔥", ".reactions");
  await play([ana, bo], [4]); // its frame comes after the line's
  assert.equal(shows(bo, /🔥|good luck/), false);

  await viewer.goto(`${server.url}/host`);
  await sees(viewer, "This page is for the host");
  const host = await openHostPage(world);
  await choose(host, "Allow chat");
  assert.equal(new URL(host.address).hash, "");
  await sees(ana, "The host has turned chat off");
  assert.equal(fieldNamed(ana, "Say something"), undefined);
  await host.pass(1);
  await until(() => !fieldNamed(host, "Allow chat").checked);
  await choose(host, "Allow chat");
  await until(() => fieldNamed(ana, "Say something"));
  await press(host, "Ana");
  await confirm(host, "Remove");
  await sees(ana, "The host has removed you");
  await until(() => !host.$("dialog[open]"));
  await confirm(host, "Close room");
  await sees(bo, "This room has been closed");
});

scenario("the host's box asks for what it shows, and shows what is stored after a failed save", async (world) => {
  const host = await openHostPage(world);
  const asked = [];
  host.network.route(/v1\/host$/, async (_, { body }) => {
    asked.push(JSON.parse(body));
    throw new TypeError("failed to fetch");
  });
  const box = await until(() => fieldNamed(host, "Allow chat"));
  for (let clicks = 0; clicks < 3; clicks++) box.click();
  assert.deepEqual(asked, [{ chat: false }, { chat: true }, { chat: false }]);
  await sees(host, "The server is unavailable");
  assert.equal(box.checked, true);
});

scenario("the host's page follows rooms and tournaments as they come and go", async (world) => {
  const { server, person } = world;
  const host = await openHostPage(world);
  await sees(host, "Allow chat");
  await person(await server.room(), { name: "Ana" });
  await sees(host, "Ana");
  const code = await server.tournament({ name: "Friday cup" }, 0);
  await sees(host, "Friday cup");
  await server.api("DELETE", `tournaments/${code}`);
  await stopsSeeing(host, "Friday cup");
});

scenario("the host finds, removes, lets back and erases a player, who is told each time", async (world) => {
  const { server, pair } = world;
  const [ana, bo] = await pair(await server.room({ rated: true, listed: true }));
  await play([ana, bo], [0, 3, 1, 4, 2]);
  await submit(ana, "Say something", "something rude");
  await sees(bo, "something rude");
  await sees(ana, "Your rating");

  const host = await openHostPage(world);
  await fill(host, "Find by name", "AN");
  await inTime(host, () => buttonNamed(host, "Manage Ana"));
  await press(host, "Manage Ana");
  await sees(host, "Link for a new device");
  await confirm(host, "Remove");
  await sees(ana, "once they let you back in");
  await stopsSeeing(bo, "something rude");
  await press(host, "Let back in");
  await sees(bo, "something rude");
  await ana.goto(server.url);
  await sees(ana, "Ana", ".who");

  await host.goto(`${server.url}/leaderboard`);
  await press(host, "Manage Ana");
  await confirm(host, "Erase");
  await sees(ana, "have been erased");
  await stopsSeeing(host, "Ana", "table");
  await bo.goto(`${server.url}/me`);
  await press(bo, "中文");
  await sees(bo, "已注销的玩家");
  await press(bo, "从本服务器注销");
  await press(bo, "注销");
  await sees(bo, "已被清除");
  assert.deepEqual((await server.api("GET", "players")).players, []);
});

scenario("open pages follow a removal and its undoing", async (world) => {
  const { server, pair, person } = world;
  const [ana, bo] = await pair(await server.room({ rated: true }));
  await play([ana, bo], [0, 3, 1, 4, 2]);
  await sees(ana, "Your rating");
  await follow(bo, "Replay");
  await sees(bo, "Analysis");
  await ana.goto(`${server.url}/me`);
  const reader = await person(`${server.url}/leaderboard`);
  await sees(reader, "Ana", "table");

  const host = await openHostPage(world);
  await sees(host, "Rooms in use");
  await host.goto(`${server.url}/leaderboard`);
  await follow(host, "Ana");
  await press(host, "Manage");
  await confirm(host, "Remove");
  await sees(host, "has been removed or erased");
  await stopsSeeing(reader, "Ana", "table");
  await sees(bo, "Removed player wins");

  await ana.reload();
  await sees(ana, /Your history.*The host has removed you/, "section");
  const [{ player }] = (await server.api("GET", "players?name=Ana")).players;
  await server.api("PATCH", `players/${player}`, { removed: false });
  await sees(ana, "1662?");
});

scenario("a sign-in code works once, and outlasts a failed request", async ({ server, person }) => {
  const { code } = await server.api("POST", "../screens/sign-in-codes");
  const link = `${server.url}/host#code=${code}`;
  let mend;
  const host = await person(link, {
    prepare: (network) => (mend = network.drop(/sign-in$/)),
  });
  await sees(host, "This did not load");
  mend();
  await press(host, "Try again");
  await sees(host, "Scan this with your phone");

  await host.goto(link);
  await sees(host, "Scan this with your phone");
  await sees(await person(link), "This page is for the host");
});

scenario("the cures come when no phone has, and go when one does", async (world) => {
  const host = await openHostPage(world);
  await sees(host, "Waiting for a phone");
  await host.pass(20_000);
  assert.equal(shows(host, "firewall"), false);
  await inTime(host, () => shows(host, "firewall"));
  await world.person(`${world.server.url}/?scanned`);
  await sees(host, "A phone got through");
  assert.equal(shows(host, "firewall"), false);
});

scenario("on no network, the host's page and the wall say that their code leads nowhere", async ({ server, person }) => {
  for (const path of [`host#${HOST_TOKEN}`, "wall"]) {
    await sees(await person(`http://127.0.0.1:${server.port}/${path}`), "works only on this computer");
  }
});

scenario("a player who looks at a finished game is told when its arena is deleted", async ({ server, person }) => {
  const { tournament } = await server.api("POST", "tournaments", { format: "arena", pause_ms: 60_000 });
  const pages = [];
  for (const name of ["Ana", "Bo"]) {
    pages.push(await person(`${server.url}/t/${tournament}`, { name }));
    await press(pages.at(-1), "Enter");
  }
  await server.tournamentOnce(tournament, ({ standings }) => standings.length === 2);
  await server.api("POST", `tournaments/${tournament}/start`);
  for (const page of pages) await inTime(page, () => page.$("ttt-board"));
  await server.tournamentOnce(tournament, ({ matches }) => matches[0].status === "playing");
  await server.settle(tournament);
  await sees(pages[0], "Your next game");
  await server.api("DELETE", `tournaments/${tournament}`);
  await inTime(pages[0], () => shows(pages[0], "has been deleted"));
});
