import assert from "node:assert/strict";
import { until } from "../support/processes.js";
import { scenario } from "./support/suite.js";
import {
  boardOf,
  buttonNamed,
  choose,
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
  shows,
  showsBoard,
  tap,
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
  await showsBoard(ana, ".X..O....");
  await press(ana, "End");
  ana.$("main").dispatchEvent(new ana.window.KeyboardEvent("keydown", { key: "ArrowLeft", bubbles: true }));
  await sees(ana, /This move turned a draw into a loss. Now the opponent wins by force.* Better was row 1, column 1./);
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
  await sees(ana, "Win with no hint");
  await press(ana, "Play again");
  await showsBoard(ana, "XX.OO....");
});

scenario("a replay's moves are copied, and played on from with a friend", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room({ variant: "vanishing", first: "X" }));
  await play([ana, bo], [0, 3, 1, 4, 2]);
  for (const page of [ana, bo]) await follow(page, "Replay");
  await fill(ana, "Move", "5");
  await sees(ana, "Go back a move to play on");
  await fill(ana, "Move", "3");
  const copied = "vanishing X: a1 a2 b1";
  await until(() => fieldNamed(ana, "The moves so far").value === copied);
  await press(ana, "With a friend");
  await sees(ana, "starts from a position that was set up");
  await showsBoard(ana, "XX.O.....");

  await bo.goto(server.url);
  await fill(bo, "Start from these moves", "A1, a1");
  await press(bo, "On this device");
  await sees(bo, "Those moves cannot be played");
  await fill(bo, "Start from these moves", copied);
  await press(bo, "On this device");
  await showsBoard(bo, "XX.O.....");
  assert.equal((await server.api("GET", `rooms/${bo.address.slice(-6)}`)).variant, "vanishing");

  await pressInMenu(bo, "Change game");
  await choose(bo, /^3 min/);
  await press(bo, "Start");
  await finds(bo, "ttt-clock");
  await showsBoard(bo, "XX.O.....");
  await pressInMenu(bo, "Change game");
  await choose(bo, "Start from the same position");
  await press(bo, "Start");
  await showsBoard(bo, ".........");
});

scenario("a mistake is tried again, and any move that is as good is right", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room());
  await play([ana, bo], [4, 1, 0, 8]);
  await confirm(bo, "Resign");
  await follow(bo, "Replay");
  await press(bo, "The game turned at move 2");
  await finds(bo, ".ghost");
  await press(bo, "Try again (1)");
  await showsBoard(bo, "....O....");
  await tap(bo, 7);
  await sees(bo, "Not that one.");
  await tap(bo, 6);
  await sees(bo, "Yes, that is a good move!");
  await press(bo, "Back to the replay");
  await sees(bo, "Analysis");
});

scenario("a bot that is beaten without help leads to the next", async ({ server, person }) => {
  const page = await person(server.url);
  await press(page, "Computer");
  await sees(page, "Easy bot");
  while (!shows(page, "You win!")) {
    const isOver = () => buttonNamed(page, "Play again");
    await until(() => shows(page, "You win!") || isOver() || page.$('.cell[aria-disabled="false"]'));
    const before = boardOf(page);
    if (shows(page, "You win!")) break;
    if (isOver()) await press(page, "Play again");
    else
      await tap(
        page,
        [4, 0, 8, 2, 6, 1, 7, 3, 5].find((cell) => before[cell] === "."),
      );
    await until(() => boardOf(page) !== before);
  }
  await sees(page, "You have beaten Easy bot, number 1 of 3.");
  await press(page, "Next: Medium");
  await sees(page, "Medium bot");
  await page.goto(server.url);
  await until(() => fieldNamed(page, "Medium")?.checked);
});

scenario("rated gomoku begins from a fair opening, and says so", async ({ server, person }) => {
  const page = await person(server.url);
  page.window.localStorage.setItem("tttd.learnt", "gomoku");
  await choose(page, "Gomoku");
  await press(page, "Quick match");
  await sees(page, "a fair opening");
  await sees(page, "Looking for");
  assert.equal(page.all("[data-mark]").length, 4);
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

scenario("a puzzle in a game that was already lost praises no answer", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room({ variant: "gomoku", moves: "j8 a1 j7 o15 h8 b2 h7 c3" }));
  const [j9, a2, a3, j6] = [129, 15, 30, 84];
  await play([ana, bo], [j9, a2]);
  await confirm(bo, "Resign");
  await follow(bo, "Replay");
  await press(bo, "Try again (1)");
  await tap(bo, a3);
  await sees(bo, "Not that one.");
  await tap(bo, j6);
  await sees(bo, "this game was already lost");
});
