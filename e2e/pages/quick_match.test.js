import assert from "node:assert/strict";
import { until } from "../support/processes.js";
import { scenario } from "./support/suite.js";
import { buttonNamed, choose, confirm, inTime, play, press, sees, shows, stopsSeeing } from "./support/user.js";

async function seeker({ server, person }, name) {
  const page = await person(server.url, { name });
  await press(page, "Quick match");
  await sees(page, "Looking for an opponent", "h2");
  return page;
}

scenario("two people are paired, through a reload, and somebody left alone is offered a bot", async (world) => {
  const ana = await seeker(world, "Ana");
  await ana.reload();
  await sees(ana, "Looking for an opponent", "h2");
  const [bo, cy] = [await world.person(world.server.url, { name: "Bo" }), await world.person(world.server.url)];
  await sees(cy, "Ana is waiting");
  await press(bo, "Quick match");
  await play([ana, bo], [4, 0]);
  await sees(cy, "Ana v Bo");

  await press(cy, "Quick match");
  await sees(cy, "Looking for an opponent", "h2");
  await inTime(cy, () => buttonNamed(cy, "Easy"));
  await press(cy, "Easy");
  await sees(cy, "Easy bot");
});

scenario("a search is given up by leaving, remembers its game, and leads on", async ({ server, person }) => {
  const [ana, bo] = [await person(server.url, { name: "Ana" }), await person(server.url, { name: "Bo" })];
  for (const page of [ana, bo]) await choose(page, "Vanishing");
  await press(ana, "Quick match");
  await sees(ana, "Looking for an opponent", "h2");
  const { address } = ana;
  await sees(bo, "Ana is waiting");
  await ana.goto(server.url);
  await stopsSeeing(bo, "Ana is waiting");

  await ana.goto(address);
  await sees(bo, "Ana is waiting");
  await press(bo, "Quick match");
  await sees(bo, /Your turn|Ana’s turn/, "h1");
  await confirm(bo, "Resign");
  await sees(ana, "This game changes no rating");
  await press(ana, "Rematch");
  await sees(bo, "Ana asks for a new game");
  await press(bo, "New opponent");
  await sees(bo, "Looking for an opponent", "h2");
  await sees(bo, "Vanishing");
});

scenario("a search ends with its page, even if that never loaded", async ({ server, person }) => {
  const ana = await person(server.url, { name: "Ana" });
  const token = ana.device.storage.getItem("tttd.token");
  const seats = async () => (await server.api("GET", "me/rooms", undefined, token)).rooms.length;
  ana.network.route(/^\/r\//, () => new Promise(() => {}));
  await press(ana, "Quick match");
  await until(seats, "the search to begin");
  await ana.goto(server.url);
  await until(async () => (await seats()) === 0, "the search to end");
});

scenario("a page that does not wait for a quick match is not called to one", async ({ server, person }) => {
  const ana = await person(server.url, { name: "Ana" });
  const { room } = await server.api("POST", "match", {}, ana.device.storage.getItem("tttd.token"));
  await server.api("POST", "match", {});
  await server.api("PATCH", "me", { name: "Anna" }, ana.device.storage.getItem("tttd.token"));
  await sees(ana, "Anna", ".who"); // so the page has the call too
  await ana.pass(10_000);
  assert.equal(ana.address.includes(room) || shows(ana, /waiting for you|Ready/), false);
});

scenario("two seekers in rooms of their own are brought together when a partner drops out", async (world) => {
  const ana = await seeker(world, "Ana");
  await world.server.api("POST", "match", { listed: true }, "somebody-who-never-comes");
  await sees(ana, "Opponent found");
  const bo = await seeker(world, "Bo");
  await world.server.api("DELETE", "match", undefined, "somebody-who-never-comes");
  await Promise.all([ana, bo].map((page) => inTime(page, () => page.$("ttt-board[data-status=playing]"))));
  assert.equal(ana.address, bo.address);
});
