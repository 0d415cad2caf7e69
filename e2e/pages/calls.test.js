import assert from "node:assert/strict";
import { scenario } from "./support/suite.js";
import { comesTo, fill, finds, follow, inTime, play, press, sees, seesInTime, shows } from "./support/user.js";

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
  await sees(loser, "Your match is ready");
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
  ana.setLocked(false);
  await stays(ana);
  ana.network.down();
  await stays(ana);
  ana.network.up();
  await comesTo(ana, room);
});

scenario("a call that is dismissed is gone, and leads nowhere", async (world) => {
  const { ana, start } = await entrant(world);
  await start();
  await press(ana, "Not now");
  assert.equal(shows(ana, "Your match is ready"), false);
  await stays(ana);
});

scenario("a new tab does not go to the match that another tab is in", async (world) => {
  const { ana, start } = await entrant(world);
  await comesTo(ana, await start());
  await sees(ana, "The match starts when");
  const second = await ana.device.open(world.server.url);
  await sees(second, "Your match is ready");
  await stays(second);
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
