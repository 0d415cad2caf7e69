import assert from "node:assert/strict";
import { until } from "../support/processes.js";
import { scenario } from "./support/suite.js";
import {
  buttonNamed,
  confirm,
  fieldNamed,
  fill,
  finds,
  follow,
  isOff,
  leaveSeat,
  play,
  press,
  pressInMenu,
  sees,
  showsBoard,
} from "./support/user.js";

scenario("a game is replayed with its analysis, which is asked for until the server has time", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room({ rated: true }));
  await play([ana, bo], [4, 0]);
  await press(bo, "Take back");
  await press(ana, "Accept");
  await showsBoard(bo, "....O....");
  await play([bo, ana], [1, 0]);
  await pressInMenu(ana, "Restart");
  await press(bo, "Decline");
  await confirm(bo, "Resign");
  await sees(ana, "Bo resigned");

  let refusals = 3;
  const busy = { ok: false, status: 429, json: async () => ({ code: "rate_limited", message: "busy", retry_ms: 50 }) };
  ana.network.route(/analysis$/, async (ask) => (refusals-- > 0 ? busy : ask()));
  await pressInMenu(ana, "Earlier games");
  await follow(ana, /Game 1/);
  await until(() => refusals < 3);
  await ana.pass(2000);
  await sees(ana, "Exact");
  await showsBoard(ana, "OX..O....");
  ana.$("main").dispatchEvent(new ana.window.KeyboardEvent("keydown", { key: "ArrowLeft", bubbles: true }));
  await sees(ana, "This move turned a draw into a loss. Better was row 1, column 1.");
  assert.equal(ana.$(".hint").dataset.cell, "0");
  await fill(ana, "Move", "0");
  await showsBoard(ana, ".........");
  await press(ana, "Next move");
  await showsBoard(ana, "....O....");
  await ana.reload();
  await showsBoard(ana, "....O....");
  await press(ana, "Share");
  assert.match((await finds(ana, "img.shared")).getAttribute("src"), /board\.png\?ply=1$/);
  assert.match(fieldNamed(ana, "Link to this replay").value, /\?move=1$/);
});

scenario("a replay is played on from any move, against the computer", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room({ first: "X" }));
  await play([ana, bo], [0, 3, 1, 4, 8, 5]);
  await follow(ana, "Replay");
  await fill(ana, "Move", "4");
  await press(ana, "Play from here");
  await sees(ana, "Your turn");
  await showsBoard(ana, "XX.OO....");
  assert.equal(isOff(buttonNamed(ana, "Take back")), true);
  await play([ana], [2]);
  await sees(ana, "You win!");
});

scenario("a replay gives each move to who made it, and leads back to the room without seating anyone", async (world) => {
  const url = await world.server.room();
  const [ana, bo] = await world.pair(url);
  await play([ana, bo], [4, 1, 0, 2]);
  await leaveSeat(ana);
  await sees(bo, "Waiting for an opponent");
  const cy = await world.person(url, { name: "Cy" });
  await play([cy, bo], [5, 6, 8]);
  for (const page of [ana, bo]) await follow(page, "Replay");
  await press(ana, /^3, O/);
  await sees(ana, "Ana played row 1, column 1");
  await press(ana, /^5\?!, O/);
  await sees(ana, "Cy played row 2, column 3");
  await sees(ana, "This missed a win. Better was row 3, column 3.");

  await leaveSeat(cy);
  await follow(ana, "Go to the room");
  await sees(ana, "A seat is free");
  await follow(bo, "Go to the room");
  await sees(bo, "You", ".seat.X");
  await until(() => bo.address === url);
});

scenario("ultimate's replay shows the board that had to be played", async ({ server, person }) => {
  const page = await person(await server.room({ variant: "ultimate", opponent: "local" }));
  await play([page, page], [40, 32, 16]);
  await confirm(page, "Resign");
  await follow(page, "Replay");
  await press(page, "Previous move");
  const states = page.all(".small-boards > div").map(({ dataset }) => dataset.state);
  assert.deepEqual(states, [".", ".", "playable", ".", ".", ".", ".", ".", "."]);
});
