import assert from "node:assert/strict";
import { HOST_TOKEN } from "../support/server.js";
import { scenario } from "./support/suite.js";
import { fill, finds, inTime, play, sees } from "./support/user.js";

scenario("the wall moves on to another game by itself", async ({ server, person }) => {
  const rooms = [];
  for (let n = 0; n < 7; n++) {
    rooms.push(await person(await server.room({ opponent: "local", listed: true })));
    await sees(rooms[n], "turn");
  }
  const wall = await person(`${server.url}/wall`);
  const gameOf = (page) => `.game[data-room="${page.address.slice(-6)}"]`;
  await finds(wall, gameOf(rooms[6]));
  assert.equal(wall.all(".game").length, 6);
  assert.equal(wall.$(gameOf(rooms[0])), null);
  await play([rooms[6], rooms[6]], [0, 3, 1, 4, 2]);
  await sees(wall, "wins", gameOf(rooms[6]));
  await finds(wall, ".cheer");
  await inTime(wall, () => !wall.$(gameOf(rooms[6])) && wall.$(gameOf(rooms[0])));
});

scenario("the host chooses what the wall shows", async ({ server, person }) => {
  const other = await server.tournament({ name: "Other" }, 0);
  const code = await server.tournament({ format: "swiss", rounds: 3 }, 4);
  await server.api("POST", `tournaments/${code}/start`);
  const [wall, host] = [await person(`${server.url}/wall`), await person(`${server.url}/host#${HOST_TOKEN}`)];
  await sees(host, "Other", "option");
  await fill(host, "The wall shows", other);
  await sees(wall, "Other", "h1");
  await fill(host, "The wall shows", "");
  await sees(wall, "Round 1 of 3");
});
