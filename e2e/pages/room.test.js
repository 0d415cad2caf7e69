import assert from "node:assert/strict";
import { until } from "../support/processes.js";
import { scenario } from "./support/suite.js";
import {
  buttonNamed,
  cell,
  choose,
  confirm,
  fieldNamed,
  finds,
  isOff,
  play,
  press,
  pressInMenu,
  sees,
  showsBoard,
  showsScore,
  submit,
} from "./support/user.js";

scenario("a win and a draw are told to both players and a spectator, and counted", async ({ server, person }) => {
  const url = await server.room();
  const ana = await person(url, { name: "Ana" });
  await pressInMenu(ana, "Invite people to watch");
  const viewer = await person((await until(() => fieldNamed(ana, "Link to watch only"))).value);
  await press(ana, "Close");
  await sees(viewer, "Waiting for players");
  const bo = await person(fieldNamed(ana, "Invite link").value, { name: "Bo" });
  await sees(ana, "Your turn");
  await sees(bo, "You play X");
  await sees(ana, "1 watching");
  assert.match(ana.window.document.title, /Your turn/);

  await play([ana, bo], [0, 3, 1, 4, 2]);
  await sees(ana, "You win!");
  await sees(viewer, "Ana wins");
  assert.equal(viewer.all(".cell.winning").length, 3);

  await press(bo, "Play again");
  await sees(viewer, "A new game has begun");
  await play([bo, ana], [0, 1, 2, 4, 3, 5, 7, 6, 8]);
  for (const page of [ana, bo, viewer]) {
    await sees(page, "Draw", "h1");
    await showsScore(page, "O 1, X 0, draws 1");
  }
});

scenario("a double click on a shared device makes one move, and takes back one", async ({ server, person }) => {
  const page = await person(server.url);
  await press(page, "On this device");
  await sees(page, "Player O’s turn");
  cell(page, 4).click();
  cell(page, 4).click();
  await sees(page, "Player X’s turn");
  await play([page, page], [0, 8]);
  assert.equal(page.$(".toast"), null);

  // The second click comes after the first has been answered, when it would name a position that is
  // still current.
  await press(page, "Take back");
  await showsBoard(page, "X...O....");
  buttonNamed(page, "Take back").dispatchEvent(new page.window.MouseEvent("click", { detail: 2 }));
  await play([page], [2]);
  await showsBoard(page, "X.O.O....");
});

scenario("on one device, a draw is asked about, Resign says who, and there is no name to change", async ({ server, person }) => {
  const page = await person(await server.room({ opponent: "local" }));
  await play([page], [4]);
  await press(page, "Resign");
  await sees(page, "Does Player X resign");
  await press(page, "Cancel");
  await press(page, "More");
  await finds(page, "dialog[open] .menu");
  assert.equal(buttonNamed(page, "Name and face"), undefined);
  assert.deepEqual(page.all(".chat, .qr, .watching"), []);
  await press(page, "Draw");
  await sees(page, "Do you both agree");
  await press(page, "Draw");
  await sees(page, "Both agreed to a draw");
});

scenario("what becomes of an offer is told, and one that was declined cannot be repeated", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room());
  await play([ana, bo], [4, 0]);
  await press(ana, "Offer draw");
  await press(bo, "Decline");
  await sees(ana, "Bo declined the draw");
  assert.equal(isOff(buttonNamed(ana, "Offer draw")), true);
  await press(bo, "Offer draw");
  await sees(ana, "Bo offers a draw");
  await press(bo, "Take back");
  await sees(ana, "Bo withdrew the draw offer");
  await play([ana], [8]);
  await sees(bo, "Ana declined the takeback");
});

scenario("restarting a game between two people asks first", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room());
  await play([ana, bo], [4, 0]);
  await pressInMenu(ana, "Restart");
  await sees(ana, "This game is still being played");
  await press(ana, "Cancel");
  await play([ana], [8]);
  await pressInMenu(ana, "Restart");
  await sees(ana, "This game is still being played");
  await press(ana, "Restart");
  await sees(bo, "Ana restarted the game");
});

scenario("a game is aborted before one's own first move, and counts for nothing", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room());
  await play([ana], [4]);
  assert.equal(buttonNamed(ana, "Abort"), undefined);
  await press(bo, "Abort");
  await sees(ana, "Aborted", "h1");
  await showsScore(ana, "O 0, X 0, draws 0");
});

scenario("a rated room changes its game and its opener once both agree", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room({ rated: true, clock: { initial_ms: 420_000, increment_ms: 0 } }));
  await pressInMenu(ana, "Change game");
  assert.equal((await until(() => fieldNamed(ana, "7 min"))).checked, true);
  for (const choice of ["Misère", "No clock", "Your opponent"]) await choose(ana, choice);
  await press(ana, "Ask for this game");
  await sees(bo, "Ana asks for Misère · No clock, with Bo to open.");
  await press(bo, "Accept");
  await sees(bo, "Your turn");
  await sees(ana, "Three in a row loses");
  assert.equal(ana.$("ttt-clock"), null);
});

scenario("Change game stays open while the friend moves, and closes if they start another game", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room());
  const closes = () => until(() => !ana.$("dialog[open]"));
  await play([ana, bo], [0, 3, 1, 4, 2]);
  await pressInMenu(ana, "Change game");
  await choose(ana, "Misère");
  await press(bo, "Play again");
  await closes();

  await play([bo, ana], [4, 0]);
  await pressInMenu(ana, "Change game");
  await sees(ana, "This ends the game that is being played.");
  await play([bo], [8]);
  await showsBoard(ana, "O...X...X");
  await choose(ana, "Misère");
  await press(ana, "Start");
  await sees(bo, "Three in a row loses");
});

scenario("the computer may open, gives hints, and changes its strength", async ({ server, person }) => {
  const page = await person(server.url);
  await choose(page, "Your opponent");
  await press(page, "Computer");
  await finds(page, '.cell[data-mark="O"]');
  await press(page, "Hint");
  await sees(page, "Hint: row");
  await play([page], [page.$(".cell.hint").dataset.cell]);
  assert.equal(page.$(".cell.hint"), null);

  await sees(page, "Your turn");
  await pressInMenu(page, "Change game");
  await choose(page, "Hard");
  await choose(page, /^You$/);
  await press(page, "Start");
  await sees(page, "Hard bot");
  await showsBoard(page, ".........");
  await sees(page, "Your turn");
});

for (const [variant, rule] of [
  ["Classic", "Three in a row wins"],
  ["Misère", "Three in a row loses"],
  ["Vanishing", "You keep three marks"],
  ["Ultimate", "sends your opponent"],
  ["Gomoku", "Five or more"],
  ["Custom", "4 or more in a row wins, on a 7×7"],
]) {
  scenario(`${variant} is chosen at home, says its rule, and is played to an end`, async ({ server, person }) => {
    const page = await person(server.url);
    await choose(page, variant);
    await press(page, "Computer");
    await sees(page, "Your turn");
    await sees(page, rule);
    await play([page], [0]);
    await until(() => page.all("[data-mark]").length === 2);
    await confirm(page, "Resign");
    await sees(page, "Easy bot wins", "h1");
  });
}

scenario("vanishing fades the next mark to go, and ultimate shows its boards", async ({ server, person }) => {
  const page = await person(await server.room({ variant: "vanishing", opponent: "local" }));
  await play([page, page], [0, 3, 1, 4, 8, 6]);
  assert.equal(page.$(".fading").getAttribute("aria-label"), "row 1, column 1, O, vanishes next");

  await page.goto(await server.room({ variant: "ultimate", opponent: "local" }));
  await play([page, page], [1, 3, 2, 6, 0]);
  const states = page.all(".small-boards > div").map(({ dataset }) => dataset.state);
  assert.deepEqual(states, ["O", ...Array(8).fill("playable")]);
  await sees(page, "Play in any open board", ".status");
  await play([page], [40]);
  cell(page, 80).click();
  await sees(page, "Play in the middle board", ".toast");
});

scenario("a name stays text, and may not be like the opponent's", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room());
  await pressInMenu(ana, "Name and face");
  await submit(ana, "", "bo");
  await sees(ana, "not like your opponent’s");
  await submit(ana, "", "<img src=x>");
  await sees(bo, "<img src=x>’s turn");
});

scenario("the share sheet is offered where there is one", async ({ server, person }) => {
  const url = await server.room();
  const page = await person(url);
  await sees(page, "Waiting for an opponent");
  assert.equal(buttonNamed(page, /Share/), undefined);
  const shared = [];
  page.window.navigator.share = async (data) => shared.push(data.url);
  await press(page, "Mute sound"); // anything that has the page drawn again
  await press(page, /Share/);
  assert.ok(shared[0].startsWith(url), shared[0]);
});

scenario("a closed room and a deleted tournament say so", async ({ server, person }) => {
  const url = await server.room();
  const code = await server.tournament({}, 2);
  const [inRoom, inCup] = [await person(url), await person(`${server.url}/t/${code}`)];
  await sees(inRoom, "Waiting for an opponent");
  await sees(inCup, "Player 1");
  await server.api("DELETE", `rooms/${url.slice(-6)}`);
  await server.api("DELETE", `tournaments/${code}`);
  for (const [page, text] of [
    [inRoom, "This room has been closed"],
    [inCup, "This tournament has been deleted"],
  ]) {
    await sees(page, text);
    await page.reload();
    await sees(page, text);
  }
});

scenario("in gomoku whoever opens is black, in each game", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room({ variant: "gomoku" }));
  for (const [black, white] of [
    [ana, bo],
    [bo, ana],
  ]) {
    await play([black, white], [112, 0]);
    await sees(black, "You play black");
    await sees(white, "You play white");
    await finds(black, '[data-cell="0"] .stone.white');
    assert.match(black.$('[data-cell="112"]:has(.stone.black)').getAttribute("aria-label"), /^h8, Black/);
    await confirm(white, "Resign");
    await press(black, "Play again");
    for (const page of [ana, bo]) await page.pass(2000);
  }
});
