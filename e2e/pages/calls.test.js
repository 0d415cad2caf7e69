import assert from "node:assert/strict";
import { until } from "../support/processes.js";
import { entrantsToken } from "../support/server.js";
import { scenario } from "./support/suite.js";
import {
  buttonNamed,
  comesTo,
  confirm,
  fill,
  finds,
  follow,
  inTime,
  play,
  press,
  sees,
  seesInTime,
  shows,
  stopsSeeing,
} from "./support/user.js";

/** Enters Ana against somebody who never comes. */
async function entrant({ server, person }) {
  const code = await server.tournament({}, 1);
  const ana = await person(`${server.url}/t/${code}`, { name: "Ana" });
  await press(ana, "Enter");
  await sees(ana, "You are entered as Ana");
  const start = async () => `/r/${(await server.api("POST", `tournaments/${code}/start`)).matches[0].room}`;
  return { ana, start };
}

async function stays(page) {
  const { window } = page;
  await page.pass(10_000);
  assert.ok(page.window === window, `it went to ${page.address}`);
}

scenario("an entrant is called from any page, for each game, and is only offered it while busy", async ({ server, person }) => {
  const code = await server.tournament({ format: "round_robin", pause_ms: 0 }, 0);
  const pages = [];
  for (const name of ["Ana", "Bo", "Cy", "Di"]) {
    const page = await person(`${server.url}/t/${code}`, { name });
    await press(page, "Enter");
    await sees(page, `You are entered as ${name}`);
    pages.push(page);
  }
  const [atHome, atLeaderboard, typing, playing] = pages;
  await atHome.goto(server.url);
  await sees(atHome, "You will be called to each match");
  await atLeaderboard.goto(`${server.url}/leaderboard`);
  await typing.goto(server.url);
  await fill(typing, "Have a code?", "KX7");
  await playing.goto(await server.room({ opponent: "local" }));
  await sees(playing, "Player O’s turn");

  const { matches } = await server.api("POST", `tournaments/${code}/start`);
  for (const page of [typing, playing]) {
    await sees(page, "Your match is ready");
    await stays(page);
    await press(page, "Go to the game");
  }
  for (const page of pages) await inTime(page, () => matches.some(({ room }) => page.address.endsWith(room)));
  for (const page of pages) await finds(page, "ttt-board[data-status=playing]");
  for (const page of pages) await sees(page, "Game 1 of 2");
  await server.api("POST", `tournaments/${code}/pause`);

  const inMatch = pages.filter((page) => page.address.endsWith(matches[0].room));
  if (shows(inMatch[1], "Your turn")) inMatch.reverse();
  const loser = inMatch[1];
  await play(inMatch, [0, 3, 1, 4, 2]);
  await follow(loser, "Replay");
  await sees(loser, "Analysis");
  await server.api("POST", `tournaments/${code}/resume`);
  await seesInTime(loser, "Game 2 of 2");

  // Leaving on purpose is respected.
  await loser.pass(1000);
  await follow(loser, "home");
  await sees(loser, "Play a friend");
  await sees(loser, /Your move against .* [23]:\d\d/, ".banner");
  await stays(loser);
  await press(loser, "Go to the game");
  await comesTo(loser, matches[0].room);
  await play([loser], [4]);
});

scenario("a call is still followed if another page gets in before its room has loaded", async (world) => {
  const { ana, start } = await entrant(world);
  const answerAgain = ana.network.route(/^\/r\//, () => new Promise(() => {}));
  const room = await start();
  await inTime(ana, () => ana.network.requests.includes(room));
  answerAgain();
  await ana.goto(`${world.server.url}/leaderboard`);
  await comesTo(ana, room);
});

scenario("a call that comes before a room's page has its game is followed once it has", async (world) => {
  const { ana, start } = await entrant(world);
  ana.network.hang(/v1\/rooms/);
  await ana.goto(await world.server.room());
  const room = await start();
  await sees(ana, "Your match is ready");
  ana.network.up();
  await comesTo(ana, room);
});

scenario("a call that comes during a game leaves time to see how it ended, and keeps an unsent line", async (world) => {
  const { ana, start } = await entrant(world);
  const casual = await world.server.room();
  await ana.goto(casual);
  await sees(ana, "Waiting for an opponent");
  const bo = await world.person(casual, { name: "Bo" });
  await sees(ana, "Your turn");
  const room = await start();
  await sees(ana, "Your match is ready");
  await play([ana, bo], [0, 3, 1, 4]);
  (await fill(ana, "Say something", "see you at")).blur();
  await stays(ana);
  await play([ana], [2]);
  await ana.pass(1000);
  await sees(ana, "You win!");
  await comesTo(ana, room);
  assert.equal((await finds(ana, ".chat input")).value, "");
  await ana.goto(casual);
  assert.equal((await finds(ana, ".chat input")).value, "see you at");
});

scenario("a call waits for typing that begins as it comes, and is followed when the typing is over", async (world) => {
  const { ana, start } = await entrant(world);
  await ana.goto(world.server.url);
  const room = await start();
  await sees(ana, "Your match is ready");
  await fill(ana, "Have a code?", "KX7");
  await stays(ana);
  await fill(ana, "Have a code?", "");
  await comesTo(ana, room);
});

scenario("a phone that wakes before its network follows the call only once the server answers", async (world) => {
  const { ana, start } = await entrant(world);
  ana.setLocked(true);
  const room = await start();
  await sees(ana, "Your match is ready");
  await stays(ana);
  ana.network.hang();
  const answerAgain = ana.network.route(/api/, () => new Promise(() => {}));
  ana.setLocked(false);
  await stays(ana);
  answerAgain();
  ana.network.down();
  await stays(ana);
  ana.network.up();
  await comesTo(ana, room);
});

scenario("a match that is dismissed keeps its countdown, and is followed at the last moment", async (world) => {
  const { ana, start } = await entrant(world);
  const room = await start();
  await press(ana, "Not now");
  await stays(ana);
  await sees(ana, /Your match is ready 2:\d\d/, ".banner");
  assert.equal(buttonNamed(ana, "Not now"), undefined);
  await comesTo(ana, room);
});

scenario("a new tab does not go to the game that another tab shows, until that one is hidden", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room({ clock: { initial_ms: 600_000 } }));
  const second = await bo.device.open(`${server.url}/leaderboard`);
  await play([ana], [4]);
  await sees(second, "Your move against Ana");
  await stays(second);
  await play([bo], [0]);
  bo.setLocked(true);
  await play([ana], [8]);
  await comesTo(second, ana.address.slice(-6));
});

scenario("whoever arrives first and looks at the table is called when the game starts, and at each turn", async (world) => {
  const { ana, start } = await entrant(world);
  const table = ana.address;
  const room = await start();
  await comesTo(ana, room);
  await sees(ana, "The match starts when");
  await ana.goto(table);
  await stays(ana);
  const late = await world.server.join(room, "Player 1", entrantsToken(1));
  await comesTo(ana, room);
  await finds(ana, "ttt-board[data-status=playing]");
  if (!shows(ana, "Your turn", "h1")) await late.send({ type: "move", cell: 8 });
  await play([ana], [4]);
  await ana.goto(table);
  await stays(ana);
  await late.send({ type: "move", cell: 0 });
  await sees(ana, /Your move against Player 1 [23]:\d\d/, ".banner");
  await comesTo(ana, room);
});

scenario("a rematch waits for a friend who is at the replay, who is told of it", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room({ clock: { initial_ms: 60_000 } }));
  await play([ana, bo], [0, 3, 1, 4, 2]);
  await follow(ana, "Replay");
  await sees(ana, "Analysis");
  await sees(bo, "Offline");
  await press(bo, "Play again");
  await sees(bo, "Your turn");
  await play([bo], [4]);
  await sees(bo, "The clock waits for Ana");
  await sees(ana, "Your move against Bo");
  assert.match(ana.window.document.title, /^● Your move against/);
  await stays(ana);
  await press(ana, "Go to the game");
  await sees(ana, "Your turn");
  await stopsSeeing(bo, "The clock waits");
});

scenario("a deadline shows over a dialog, and leads out of it in time", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room({ clock: { initial_ms: 50_000 } }));
  await bo.goto(`${server.url}/me`);
  await press(bo, "Name and face");
  await play([ana], [4]);
  await sees(bo, /Your move against Ana 0:\d\d/, "dialog[open]");
  await stays(bo);
  await comesTo(bo, ana.address.slice(-6));

  await press(bo, "More");
  await inTime(bo, () => !bo.$("dialog[open]"));
});

scenario("a clock against a bot takes nobody from a game with a person", async ({ server, pair }) => {
  const [ana] = await pair(await server.room());
  const practice = await server.room({ opponent: "bot", opponent_opens: true, clock: { initial_ms: 19_000 } });
  const token = ana.device.storage.getItem("tttd.token");
  await (await server.join(practice, "Ana", token)).send({ type: "set_hidden", hidden: true });
  await until(async () => (await server.api("GET", "me/calls", undefined, token)).calls[0].due_ms);
  await server.api("PATCH", "me", { name: "Anna" }, token);
  await until(() => ana.device.storage.getItem("tttd.name") === "Anna", "the page to have the call too");
  await stays(ana);
  assert.equal(shows(ana, "Your move against"), false);
});

scenario("a last chance does not take a player from a room that is still loading, which may be more urgent", async (world) => {
  const [ana, bo] = await world.pair(await world.server.room({ clock: { initial_ms: 19_000 } }));
  bo.network.hang(/v1\/rooms/);
  await bo.goto(await world.server.room());
  await play([ana], [4]);
  await sees(bo, "Your move against Ana");
  await stays(bo);
});

scenario("the home page lists every game in play, and a result until it is seen", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room());
  await play([ana], [4]);
  const token = ana.device.storage.getItem("tttd.token");
  for (let n = 0; n < 7; n++) await server.join(await server.room(n % 2 ? { opponent: "bot" } : {}), "Ana", token);
  await ana.goto(server.url);
  await sees(ana, /^Against Bo.*Their turn/, ".own li");
  await sees(ana, "5 more");
  await confirm(bo, "Resign");
  await sees(ana, "You won against Bo", ".own li");
  assert.equal(shows(ana, "You won", ".banner"), false);
  await follow(ana, "You won against Bo");
  await sees(ana, "You win!");
  await ana.goto(server.url);
  await sees(ana, "4 more");
  assert.equal(shows(ana, "You won"), false);
});

scenario("whoever watches the final, or reads how people qualified, is taken to the game against the champion", async (world) => {
  const { server, person } = world;
  const code = await server.tournament({ pause_ms: 0 }, 2);
  await server.api("POST", `tournaments/${code}/start`);
  await server.settleAll(code);
  const holdPlayOff = async () => (await server.api("POST", `tournaments/${code}/play-off`)).tournament;
  const deleted = await holdPlayOff();
  const stranded = await person(`${server.url}/t/${deleted}`);
  await sees(stranded, "Play-off");
  await stranded.pass(1);
  await server.api("DELETE", `tournaments/${deleted}`);
  await sees(stranded, "has been deleted");
  const playOff = await holdPlayOff();
  await comesTo(stranded, `/t/${playOff}`);

  const { matches } = await server.api("GET", `tournaments/${playOff}`);
  const [watcher, reader] = [await person(`${server.url}/r/${matches[0].room}`), await person(`${server.url}/t/${code}`)];
  await sees(watcher, "The match starts when");
  await sees(reader, "Finished");
  for (const page of [watcher, reader]) await stays(page);
  await server.settleAll(playOff);
  const { room } = await server.api("POST", `tournaments/${code}/crowd`);
  for (const page of [watcher, reader]) await inTime(page, () => page.address.includes(room));
});
