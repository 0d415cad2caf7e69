import assert from "node:assert/strict";
import { scenario } from "./support/suite.js";
import { choose, confirm, follow, play, press, sees, shows, stopsSeeing } from "./support/user.js";

/** Returns two rivals on their home pages. */
async function rivals({ server, pair }) {
  const both = await pair(await server.room());
  await play(both, [0, 3, 1, 4, 2]);
  for (const page of both) {
    await page.goto(server.url);
    await sees(page, "Rivals");
  }
  return both;
}

scenario("a challenge says what it is for, keeps what was chosen, and can be put off", async (world) => {
  const [ana, bo] = await rivals(world);
  for (const choice of ["Misère", "3 min", "Your opponent", "Count games with a friend"]) await choose(ana, choice);
  await press(ana, "Challenge");
  await sees(bo, /Ana challenges you.*Misère · 3 min \+ 2 s · Rated · You open/, ".banner");
  await press(bo, "Not now");
  await bo.reload();
  await sees(bo, "Ana challenges you", ".own");
  assert.equal(shows(bo, "challenges you", ".banner"), false);
  await follow(bo, "Ana challenges you");
  await sees(bo, "Misère · 3 min + 2 s · Rated · You open", "main");
  await follow(bo, "Accept");
  await play([bo, ana], [4, 0]);
});

scenario("a challenger who has left is told of a decline, once", async (world) => {
  const [ana, bo] = await rivals(world);
  await press(ana, "Challenge");
  await sees(ana, "The challenge is sent");
  await ana.goto(`${world.server.url}/leaderboard`);
  await sees(ana, "Leaderboard");
  await press(bo, "Decline");
  await sees(ana, "Bo declined your challenge");
  await press(ana, "Have a look");
  await sees(ana, "Bo declined your challenge", "main");
  await ana.goto(world.server.url);
  await sees(ana, "Rivals");
  assert.equal(shows(ana, "declined"), false);
});

scenario("a hidden rival is on the player's own page, to be shown again", async (world) => {
  const [ana] = await rivals(world);
  await follow(ana, "Bo");
  await confirm(ana, "Hide");
  await sees(ana, "Play a friend");
  await ana.goto(`${world.server.url}/me`);
  await sees(ana, "Hidden rivals");
  await press(ana, "Show again");
  await stopsSeeing(ana, "Hidden rivals");
  await follow(ana, "Challenge");
  await sees(ana, "Classic · No clock · Unrated");
});
