import assert from "node:assert/strict";
import { until } from "../support/processes.js";
import { HOST_TOKEN } from "../support/server.js";
import { scenario } from "./support/suite.js";
import {
  buttonNamed,
  choose,
  comesTo,
  confirm,
  finds,
  follow,
  inTime,
  play,
  press,
  sees,
  seesInTime,
  shows,
  submit,
  tap,
  textOf,
  textsOf,
  unfold,
} from "./support/user.js";

async function entrants({ server, person }, code, ...names) {
  const pages = [];
  for (const name of names) {
    const page = await person(`${server.url}/t/${code}`, { name });
    await press(page, "Enter");
    await sees(page, `You are entered as ${name}`);
    pages.push(page);
  }
  return pages;
}

/** Brings two entrants to their match, and returns the opener first. */
async function seated(pages) {
  for (const page of pages) await inTime(page, () => page.$("ttt-board:not([data-status=finished])"));
  for (const page of pages) await finds(page, "ttt-board[data-status=playing]");
  return shows(pages[0], "Your turn") ? pages : pages.toReversed();
}

scenario("the form makes an arena by default, in which an entrant rests, leaves and comes back", async ({ server, person }) => {
  const ana = await person(`${server.url}/t/new`);
  await choose(ana, "Count the games for the leaderboard");
  await press(ana, "Open for entries");
  await sees(ana, "Arena · 15 min · Classic · Unrated");
  await press(ana, "Enter");
  await sees(ana, "You are entered as");
  await press(ana, "Start the tournament");
  (await until(() => buttonNamed(ana, "Pause"))).dispatchEvent(new ana.window.MouseEvent("click", { detail: 2 }));
  await press(ana, "Take a rest");
  await sees(ana, "You are resting");
  assert.equal((await server.api("GET", `tournaments/${ana.address.slice(-6)}`)).paused, false);
  await confirm(ana, "Withdraw");
  await sees(ana, "You have left the arena");
  await press(ana, "Play on");
  await sees(ana, "as soon as an opponent is free");
});

scenario("an arena shows a streak, takes a latecomer, and pairs no locked phone", async (world) => {
  const { server, person } = world;
  const code = await server.tournament({ format: "arena", pause_ms: 0 }, 0);
  const [cy, ana, bo] = await entrants(world, code, "Cy", "Ana", "Bo");
  await cy.reload();
  await sees(cy, "You are entered as");
  await cy.pass(1);
  cy.setLocked(true);
  await until(() => cy.network.closing === 0);
  const wall = await person(`${server.url}/wall`);
  await server.api("POST", `tournaments/${code}/start`);
  for (let games = 0; games < 2; games++) {
    await seated([ana, bo]);
    await confirm(bo, "Resign");
    for (const page of [ana, bo]) await sees(page, "resigned");
  }
  await inTime(ana, () => ana.$('.arena-sign [aria-label*="wins in a row"]'));
  await sees(ana, /#1.*\d:\d\d/, ".arena-sign");
  await finds(wall, "tr .streak");
  await finds(wall, ".heading ttt-clock");

  const { matches, standings } = await server.api("GET", `tournaments/${code}`);
  const locked = standings.find(({ name }) => name === "Cy").player;
  assert.equal(
    matches.some(({ players }) => players.includes(locked)),
    false,
  );

  const late = await person(server.url, { name: "Late" });
  (await finds(late, ".featured a")).click();
  await press(late, "Enter");
  cy.setLocked(false);
  for (const page of [late, cy]) await inTime(page, () => page.$("ttt-board"));
});

scenario("a tournament is set up on the page, the wall calls its players, and one moves to a new phone", async (world) => {
  const { server, person } = world;
  const organiser = await person(server.url);
  await follow(organiser, "Start a tournament");
  await choose(organiser, "Swiss");
  await press(organiser, "Open for entries");
  await sees(organiser, "Nobody has entered yet");
  const code = organiser.address.slice(-6);
  for (const name of ["Ana", "Bo"]) await server.api("POST", `tournaments/${code}/players`, { name }, name.padEnd(22, "-"));
  await press(organiser, "Start the tournament");
  await sees(await person(`${server.url}/wall`), "Bo", ".calls");

  await sees(organiser, "Round 1");
  await unfold(organiser, "Entrants");
  (await until(() => organiser.all("li").find((entry) => /^Ana\s*Manage/.test(textOf(entry))))).querySelector("button").click();
  await press(organiser, "Move to a new device");
  const phone = await person(organiser.address);
  await press(phone, "I entered on another device");
  await submit(phone, "", "BBBBBB");
  await sees(phone, "That code is wrong");
  await submit(phone, "", textOf(await finds(organiser, "dialog .code")));
  await seesInTime(phone, /Ana\s*You/, ".seat");
});

scenario("a match counts down to each deadline", async (world) => {
  const { server } = world;
  const code = await server.tournament({}, 0);
  const [ana, bo] = await entrants(world, code, "Ana", "Bo");
  await server.api("POST", `tournaments/${code}/start`);
  await server.api("POST", `tournaments/${code}/pause`);
  await seesInTime(ana, "The tournament is paused.", ".table");
  await server.api("POST", `tournaments/${code}/resume`);
  await sees(ana, /Time left to come: [23]:\d\d/);
  await seated([ana, bo]);
  await sees(ana, /Time for this move: [23]:\d\d/);
});

scenario("a match that is lost by not moving says so", async (world) => {
  const code = await world.server.tournament({ no_show_ms: 4000 }, 0);
  const pages = await entrants(world, code, "Ana", "Bo");
  await world.server.api("POST", `tournaments/${code}/start`);
  await world.server.api("POST", `tournaments/${code}/pause`); // so that they have time to come
  for (const page of pages) await seesInTime(page, "The tournament is paused.", ".table");
  await world.server.api("POST", `tournaments/${code}/resume`);
  await sees(pages[0], "did not move in time");
  await sees(pages[0], "A move took too long.");
});

scenario("the final fills the wall, with its clocks and its tie-break", async (world) => {
  const { server, person } = world;
  const code = await server.tournament({ pause_ms: 0, tie_break: "vanishing" }, 0);
  const entered = await entrants(world, code, "Ana", "Bo");
  const wall = await person(`${server.url}/wall`);
  await server.api("POST", `tournaments/${code}/start`);
  const pages = await seated(entered);
  for (const game of [1, 2]) {
    for (const page of [wall, ...pages]) await sees(page, `Game ${game} of 2`);
    await play(pages, [0, 3, 1, 4]);
    await tap(pages[0], 2);
    pages.reverse();
  }
  await seesInTime(wall, "Vanishing · Tie-break game 1 of 2");
  await play(pages, [4]);
  await seesInTime(wall, /0:1\d/, ".final ttt-clock");
});

scenario("a Swiss offers entry only while a round is left, and says why it ended early", async ({ server, person }) => {
  const code = await server.tournament({ name: "Cup", format: "swiss", rounds: 3, pause_ms: 0 }, 4);
  await server.api("POST", `tournaments/${code}/start`);
  const guest = await person(server.url);
  await follow(guest, /Cup.*Enter/);
  for (const round of [2, 3]) {
    await server.settle(code);
    await sees(guest, `Round ${round} of 3`);
  }
  await sees(guest, "Entries are closed");

  const short = await server.tournament({ format: "swiss", pause_ms: 0 }, 4);
  const { matches } = await server.api("POST", `tournaments/${short}/start`);
  for (const player of matches[0].players) await server.api("DELETE", `tournaments/${short}/players/${player}`);
  await server.settle(short);
  await guest.goto(`${server.url}/t/${short}`);
  await sees(guest, "those who were left could not be paired again");
});

scenario("a long table shows everyone once", async ({ server, person }) => {
  const code = await server.tournament({ format: "swiss" }, 40);
  await server.api("POST", `tournaments/${code}/start`);
  const page = await person(`${server.url}/t/${code}`);
  const names = [];
  for (const rows of [16, 16, 8]) {
    const first = () => textsOf(page, "tbody tr td:nth-child(2)")[0];
    await until(() => first() && !names.includes(first()) && !page.$("[aria-busy=true]"));
    assert.equal(page.all("tbody tr").length, rows);
    names.push(...textsOf(page, "tbody tr td:nth-child(2)"));
    page.$('[aria-label="Next page"]').click();
  }
  assert.equal(new Set(names).size, 40);
});

scenario("a tournament leads to a play-off and a podium, which the wall and the phones follow", async (world) => {
  const { server, person } = world;
  const code = await server.tournament({ name: "Friday", format: "round_robin", pause_ms: 0 }, 3);
  const [ana] = await entrants(world, code, "Ana");
  const { standings } = await server.api("POST", `tournaments/${code}/start`);
  const { player } = standings.find(({ name }) => name === "Ana");
  await server.settleAll(code, player);
  const [wall, host] = [await person(`${server.url}/wall`), await person(`${server.url}/host#${HOST_TOKEN}`)];
  await sees(wall, "Ana", ".champion h2");
  await follow(host, "Friday");
  await press(host, "Hold a play-off");
  await sees(host, "Player 3", "dialog");
  await press(host, "Start the play-off");
  await sees(wall, "Friday · Play-off");
  await seesInTime(ana, "The match starts when");

  await server.settleAll((await server.api("GET", `tournaments/${code}`)).play_off, player);
  await inTime(wall, () => wall.all(".podium li").length === 3);
  assert.match(textOf(wall.$(".podium li")), /Ana/);
  for (const page of [host, ana]) await seesInTime(page, /Friday · Play-off.*Ana is the champion/);

  await ana.goto(server.url);
  await follow(ana, "Past tournaments");
  await until(() => ana.all(".places").length === 2);
  await ana.goto(`${server.url}/leaderboard`);
  await choose(ana, "Tonight");
  await ana.reload();
  await sees(ana, "the last 12 hours");
});

scenario("a phone that comes to an evening just after a step is shown that step", async (world) => {
  const { server, person } = world;
  const { evening: code } = await server.api("POST", "evenings", {});
  const step = (from, to) => server.api("POST", `evenings/${code}/steps`, { from, to });
  const [ana] = await entrants(world, code, "Ana", "Bo");
  await ana.goto(`${server.url}/leaderboard`);
  await step("gather", "play_off");
  const { play_off } = await server.api("GET", `evenings/${code}`);
  await sees(await person(`${server.url}/t/${code}`), "The play-off", ".heading");

  const { standings } = await server.api("GET", `tournaments/${play_off}`);
  await server.settleAll(play_off, standings.find(({ name }) => name === "Bo").player);
  await ana.goto(`${server.url}/me`);
  await step("play_off", "crowd");
  const { crowd_room } = await server.api("GET", `evenings/${code}`);
  await comesTo(ana, `/r/${crowd_room}?back`);
  await sees(ana, "Back to the evening");
  await comesTo(await person(`${server.url}/t/${play_off}`), `/r/${crowd_room}?back`);

  await step("crowd", "over");
  const reader = await person(`${server.url}/t/${code}`);
  await finds(reader, ".podium");
  await reader.pass(5000);
  assert.ok(reader.address.endsWith(code), "whoever opens old results may stay");
});

scenario("whoever was taken out of the final can be let back after it", async (world) => {
  const { server, person } = world;
  const code = await server.tournament({}, 2);
  const { matches } = await server.api("POST", `tournaments/${code}/start`);
  await server.api("DELETE", `tournaments/${code}/players/${matches[0].players[0]}`);
  const host = await person(`${server.url}/host#${HOST_TOKEN}`);
  await sees(host, "Rooms in use");
  await host.goto(`${server.url}/t/${code}`);
  await sees(host, "is the champion");
  await unfold(host, "Entrants");
  await press(host, "Let back in");
  await server.tournamentOnce(code, ({ status }) => status === "running");
  await until(() => !shows(host, "is the champion"));
});
