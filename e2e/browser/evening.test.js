import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { playByItself } from "./support/autoplay.js";
import { assertAccessible, NARROW, PHONE, play, press, sees, setLocked } from "./support/browser.js";
import { HOST_TOKEN } from "./support/server.js";
import { scenario } from "./support/suite.js";

const PROJECTOR = { viewport: { width: 1280, height: 720 }, reducedMotion: "reduce" };
const LONG_NAMES = ["Maximiliana Wolfenstein", "W".repeat(24), "一二三四五六七八九十一二三四五六七八九十一二三四"];

async function enter(page, code) {
  await page.goto(new URL(`/t/${code}`, page.url()).href);
  await press(page, "Enter");
  await sees(page, "You are entered as");
}

async function until(server, code, holds) {
  for (;;) {
    const tournament = await server.api("GET", `tournaments/${code}`);
    if (holds(tournament)) return tournament;
    await sleep(100);
  }
}

const gamesOf = ({ standings }, name) => {
  const { wins = 0, draws = 0, losses = 0, forfeits_lost = 0 } = standings.find((row) => row.name === name) ?? {};
  return wins + draws + losses + forfeits_lost;
};

async function giveLongNames(server, code) {
  const { standings } = await server.api("GET", `tournaments/${code}`);
  for (const [index, { player, name }] of standings.entries()) {
    if (name !== "Ana") await server.api("PATCH", `tournaments/${code}/players/${player}`, { name: LONG_NAMES[index % 3] });
  }
}

async function settle(server, code) {
  const { matches } = await server.api("GET", `tournaments/${code}`);
  for (const match of matches.filter((match) => match.status !== "finished")) {
    await server.api("POST", `tournaments/${code}/matches/${match.match}/settle`, { winner: match.players[0] });
  }
}

/** Returns the names that spill out of the box they are in. */
const cutOff = (page, boxes) =>
  page.locator(boxes).evaluateAll((all) =>
    all.flatMap((box) =>
      [...box.querySelectorAll("bdi")].flatMap((name) => {
        const range = document.createRange();
        range.selectNodeContents(name);
        const [inner, outer] = [range.getBoundingClientRect(), box.getBoundingClientRect()];
        const spill = Math.max(
          outer.left - inner.left,
          inner.right - outer.right,
          outer.top - inner.top,
          inner.bottom - outer.bottom,
        );
        return spill > 3 ? [name.textContent] : [];
      }),
    ),
  );

scenario("an arena with a latecomer, a locked phone and a kill leads to a play-off and a podium", async ({ server, person }) => {
  const wall = await person(`${server.url}/wall`, PROJECTOR);
  const options = { name: "Friday", format: "arena", duration_ms: 45_000, pause_ms: 1000 };
  const { tournament: code } = await server.api("POST", "tournaments", options);
  const host = await person(`${server.url}/host#${HOST_TOKEN}`);
  await host.getByRole("link", { name: /Friday/ }).click();
  const phones = {};
  for (const name of ["Ana", "Bo", "Cy", "Late"]) {
    const prepare = (page) => page.addInitScript(playByItself);
    phones[name] = await person(server.url, { ...PHONE, name, reducedMotion: "reduce", prepare });
  }
  for (const name of ["Ana", "Bo", "Cy"]) await enter(phones[name], code);
  await phones.Cy.reload();
  await sees(phones.Cy, "You are entered as");
  await setLocked(phones.Cy, true);

  await press(host, "Start the tournament");
  const early = await until(server, code, (now) => gamesOf(now, "Ana") >= 2);
  const cy = early.standings.find(({ name }) => name === "Cy").player;
  assert.deepEqual(
    early.matches.filter(({ players }) => players.includes(cy)),
    [],
  );
  await phones.Ana.locator(".arena-sign", { hasText: /#1.*0:\d\d/ })
    .getByLabel(/wins in a row/)
    .waitFor();
  await wall.locator("tr", { hasText: "Ana" }).locator(".streak").waitFor();
  await wall.locator(".heading ttt-clock").waitFor();

  await server.kill();
  await sees(wall, "Connection lost");
  await server.restart();
  await setLocked(phones.Cy, false);
  await phones.Late.locator(".featured a", { hasText: "Enter" }).click();
  await press(phones.Late, "Enter");
  await until(server, code, (now) => gamesOf(now, "Late") > 0 && gamesOf(now, "Cy") > 0);

  await wall.locator(".champion h2", { hasText: "Ana" }).waitFor({ timeout: 90_000 });
  await sees(phones.Bo, "Ana is the champion");
  await press(host, "Hold a play-off");
  await assertAccessible(host);
  await press(host, "Start the play-off");
  await sees(wall, "Friday · Play-off");
  await wall.locator(".final").waitFor({ timeout: 120_000 });
  await wall.locator(".podium li").nth(2).waitFor({ timeout: 120_000 });
  await wall.locator(".podium li").first().getByText("Ana").waitFor();
  for (const page of [host, ...Object.values(phones)]) {
    await sees(page, "Friday · Play-off");
    await sees(page, "Ana is the champion");
  }
  for (const page of [wall, phones.Bo]) await assertAccessible(page);

  await phones.Bo.goto(server.url);
  await phones.Bo.getByRole("link", { name: "Past tournaments" }).click();
  await phones.Bo.locator(".places").nth(1).waitFor();
  await assertAccessible(phones.Bo);
  await phones.Bo.goto(`${server.url}/leaderboard`);
  await phones.Bo.getByLabel("Tonight").check();
  await phones.Bo.reload();
  await sees(phones.Bo, "the last 12 hours");
});

scenario("the form makes an arena by default, in which an entrant rests, leaves and comes back", async ({ server, person }) => {
  const ana = await person(`${server.url}/t/new`, NARROW);
  await ana.getByLabel("Count the games for the leaderboard").uncheck();
  await press(ana, "Open for entries");
  await sees(ana, "Arena · 15 min · Classic · Unrated");
  await press(ana, "Enter");
  await sees(ana, "You are entered as");
  await ana.getByRole("button", { name: "Start the tournament" }).dblclick({ delay: 100 });
  await press(ana, "Take a rest");
  await sees(ana, "You are resting");
  assert.equal((await server.api("GET", `tournaments/${ana.url().slice(-6)}`)).paused, false);
  await assertAccessible(ana);
  await press(ana, "Withdraw");
  await press(ana, "Withdraw");
  await sees(ana, "You have left the arena");
  await press(ana, "Play on");
  await sees(ana, "as soon as an opponent is free");
});

scenario(
  "in a knockout of 40 a phone has its own match first, whole names, and a game once it is out",
  async ({ server, person }) => {
    const code = await server.tournament({ pause_ms: 0 }, 39);
    const ana = await person(server.url, { ...PHONE, name: "Ana" });
    await enter(ana, code);
    await giveLongNames(server, code);
    await server.api("POST", `tournaments/${code}/start`);
    await settle(server, code);
    const { standings, matches } = await until(server, code, ({ round }) => round === 2);
    const { player, out } = standings.find(({ name }) => name === "Ana");
    if (!out) {
      const { match, players } = matches.findLast(({ players }) => players.includes(player));
      await server.api("POST", `tournaments/${code}/matches/${match}/settle`, { winner: players.find((id) => id !== player) });
    }

    const page = await ana.context().newPage();
    await page.goto(`${server.url}/t/${code}`);
    // Big frames are paced, so the first may be from before round 2, or before its result.
    await page.getByRole("heading", { name: "Round 2", level: 2 }).waitFor();
    await page.getByRole("button", { name: "Quick match" }).waitFor();
    const own = page.locator(".path .step").first().locator(".match[data-me]");
    await own.getByText("Settled by the organiser").waitFor();
    const { y, height } = await own.boundingBox();
    assert.ok(y + height < PHONE.viewport.height, `the own match ends at ${y + height}`);
    assert.deepEqual((await page.locator("section.card h2").allTextContents()).slice(2, 5), ["Your path", "Round 2", "Bracket"]);
    assert.deepEqual(await cutOff(page, ".match"), []);
    await page.getByLabel("Show another round").selectOption("Round 1");
    await page.getByRole("heading", { name: "Round 1", level: 2 }).waitFor();
    await assertAccessible(page);
  },
);

scenario("at 1280×720 the wall cuts no name, and the host chooses what it shows", async ({ server, person }) => {
  const other = await server.tournament({ name: "Other" }, 0);
  const code = await server.tournament({ format: "swiss" }, 39);
  const [ana, bo] = [await person(server.url, { name: "Ana" }), await person(server.url)];
  await enter(ana, code);
  await giveLongNames(server, code);
  await server.api("POST", `tournaments/${code}/start`);
  await ana.locator("ttt-board").waitFor();
  const opponent = (await server.api("GET", `rooms/${ana.url().slice(-6)}`)).seats;
  const { player } = opponent.O.name === "Ana" ? opponent.X : opponent.O;
  const { transfer_code } = await server.api("POST", `tournaments/${code}/players/${player}/transfer`);
  await bo.goto(`${server.url}/t/${code}`);
  await press(bo, "I entered on another device");
  await bo.locator("dialog input").fill("BBBBBB");
  await press(bo, "Join");
  await sees(bo, "That code is wrong");
  await bo.locator("dialog input").fill(transfer_code);
  await press(bo, "Join");

  const wall = await person(`${server.url}/wall`, PROJECTOR);
  await wall.locator(".game").waitFor();
  await wall.locator(".calls b").first().waitFor();
  assert.deepEqual(await cutOff(wall, ".calls, .player, .side"), []);

  const host = await person(`${server.url}/host#${HOST_TOKEN}`, NARROW);
  await host.getByLabel("The wall shows").selectOption(other);
  await wall.getByRole("heading", { name: "Other" }).waitFor();
  await assertAccessible(host);
  await host.getByLabel("The wall shows").selectOption("");
  await sees(wall, "Round 1 of 6");
});

scenario("the final fills the wall, with its clocks and its tie-break", async ({ server, person }) => {
  const code = await server.tournament({ pause_ms: 0, tie_break: "vanishing" }, 0);
  const pages = [await person(server.url, { name: "Ana" }), await person(server.url, { name: "Bo" })];
  for (const page of pages) await enter(page, code);
  const wall = await person(`${server.url}/wall`, PROJECTOR);
  const { standings, matches } = await server.api("POST", `tournaments/${code}/start`);
  if (standings.find(({ player }) => player === matches[0].players[0]).name === "Bo") pages.reverse();
  for (const game of [1, 2]) {
    for (const page of [wall, ...pages]) await sees(page, `Game ${game} of 2`);
    await play(pages, [0, 3, 1, 4]);
    await pages[0].locator('[data-cell="2"]').click();
    pages.reverse();
  }
  await sees(wall, "Vanishing · Tie-break game 1 of 2");
  await play(pages, [4]);
  await wall.locator(".final ttt-clock", { hasText: "0:18" }).waitFor();
  await assertAccessible(wall);
});

scenario("a Swiss offers entry only while a round is left, and says why it ended early", async ({ server, person }) => {
  const code = await server.tournament({ name: "Cup", format: "swiss", rounds: 3, pause_ms: 0 }, 4);
  await server.api("POST", `tournaments/${code}/start`);
  const guest = await person(server.url);
  await guest.locator(".lobby a", { hasText: /Cup.*Enter/ }).click();
  for (const round of [2, 3]) {
    await settle(server, code);
    await sees(guest, `Round ${round} of 3`);
  }
  await sees(guest, "Entries are closed");

  const short = await server.tournament({ format: "swiss", pause_ms: 0 }, 4);
  const { matches } = await server.api("POST", `tournaments/${short}/start`);
  for (const player of matches[0].players) await server.api("DELETE", `tournaments/${short}/players/${player}`);
  await settle(server, short);
  await guest.goto(`${server.url}/t/${short}`);
  await sees(guest, "those who were left could not be paired again");
});
