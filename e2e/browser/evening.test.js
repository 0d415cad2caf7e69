import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { until } from "../support/processes.js";
import { entrantsToken } from "../support/server.js";
import { playByItself } from "./support/autoplay.js";
import { assertAccessible, follow, PHONE, PROJECTOR, press, sees } from "./support/browser.js";
import { notificationAfter } from "./support/notifications.js";
import { scenario, scenarioInFullBrowser } from "./support/suite.js";

const LONG_NAMES = ["Maximiliana Wolfenstein", "W".repeat(24), "一二三四五六七八九十一二三四五六七八九十一二三四"];

async function giveLongNames(server, code) {
  const { standings } = await server.api("GET", `tournaments/${code}`);
  for (const [index, { player, name }] of standings.entries()) {
    if (name === "Ana") continue;
    const ending = String(index).padStart(2, "0"); // two entrants cannot have one name
    await server.api("PATCH", `tournaments/${code}/players/${player}`, { name: LONG_NAMES[index % 3].slice(0, -2) + ending });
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

scenario("two phones play a final to its champion, with the wall open and the server killed on the way", async (world) => {
  const { server, person } = world;
  const wall = await person(`${server.url}/wall`, PROJECTOR);
  const code = await server.tournament({ name: "Friday cup", pause_ms: 500 }, 0);
  const phones = [];
  for (const name of ["Ana", "李雷"]) {
    const phone = await person(server.url, { ...PHONE, prepare: (page) => page.addInitScript(playByItself) });
    await follow(phone, /Friday cup/);
    await phone.getByLabel("Your name").fill(name);
    await press(phone, "Enter");
    await sees(phone, `You are entered as ${name}`);
    phones.push(phone);
  }
  await sees(wall, "李雷");
  await server.api("POST", `tournaments/${code}/start`);
  await wall.locator(".final [data-mark]").first().waitFor();

  await server.kill();
  await sees(wall, "Connection lost");
  await server.restart();
  await wall.locator(".champion", { hasText: "Ana" }).waitFor();
  for (const phone of phones) await sees(phone, "Ana is the champion");
});

scenario("in a knockout of 40 a phone has its own match first, whole names, and a game once it is out", async (world) => {
  const { server, person } = world;
  const code = await server.tournament({ pause_ms: 0 }, 39);
  const page = await person(`${server.url}/leaderboard`, { ...PHONE, name: "Ana" });
  const token = await page.evaluate(() => localStorage.getItem("tttd.token"));
  await page.goto("about:blank");
  const { player } = await server.api("POST", `tournaments/${code}/players`, { name: "Ana" }, token);
  await giveLongNames(server, code);
  await server.api("POST", `tournaments/${code}/start`);
  await server.settle(code, player);
  const { matches } = await server.tournamentOnce(code, ({ round }) => round === 2);
  const { match, players } = matches.findLast(({ players }) => players.includes(player));
  await server.api("POST", `tournaments/${code}/matches/${match}/settle`, { winner: players.find((id) => id !== player) });

  await page.goto(`${server.url}/t/${code}`);
  await page.getByRole("button", { name: "Quick match" }).waitFor();
  const own = page.locator(".path li").last();
  await own.getByText("Lost to").waitFor();
  const { y, height } = await own.boundingBox();
  assert.ok(y + height < PHONE.viewport.height, `the own match ends at ${y + height}`);
  assert.deepEqual((await page.locator("section.card h2").allTextContents()).slice(2, 4), ["Round 2", "Bracket"]);
  assert.deepEqual(await cutOff(page, ".match"), []);
  await page.getByLabel("Show another round").selectOption("Round 1");
  await page.getByRole("heading", { name: "Round 1", level: 2 }).waitFor();
});

scenario("in a Swiss of 40 the wall cuts no name, and a phone keeps its page of the table", async ({ server, person }) => {
  const code = await server.tournament({ format: "swiss" }, 40);
  await giveLongNames(server, code);
  const { matches } = await server.api("POST", `tournaments/${code}/start`);
  // Two of these forty have the room's seats.
  for (let n = 1; n <= 40; n++) await server.join(matches[0].room, "", entrantsToken(n));
  const page = await person(`${server.url}/wall`, PROJECTOR);
  await page.locator(".game").waitFor();
  await page.locator(".calls b").first().waitFor();
  assert.deepEqual(await cutOff(page, ".calls, .player, .side"), []);
  await assertAccessible(page);

  await page.setViewportSize(PHONE.viewport);
  await page.goto(`${server.url}/t/${code}`);
  const pager = page.getByRole("group", { name: "Page of the standings" });
  const showsSecondPage = () => page.locator("tbody tr:first-child td:first-child", { hasText: /^17$/ }).waitFor();
  await pager.getByRole("button", { name: "Next" }).press("Enter");
  await showsSecondPage();
  await page.reload();
  await showsSecondPage();
  await page.locator("a.match").first().click();
  await page.locator("ttt-board").waitFor();
  await page.goBack();
  await showsSecondPage();
});

scenario("a teacher sets up long matches, adds bots, and downloads the games", async ({ server, person }) => {
  const teacher = await person(`${server.url}/t/new`, PHONE);
  await teacher.getByLabel("Round robin").check();
  await teacher.getByRole("group", { name: "Games in a match" }).getByLabel("4", { exact: true }).check();
  await teacher.getByLabel("Pause between games").uncheck();
  await sees(teacher, "4 games a match");
  await press(teacher, "Open for entries");
  for (const level of ["Easy bot", "Hard bot"]) {
    await press(teacher, "Add a bot");
    await press(teacher, level);
    await teacher.locator(".entrants").getByText(level).waitFor();
  }
  await press(teacher, "Start the tournament");
  await sees(teacher, "champion");
  assert.equal(await teacher.locator("table").locator(".face").count(), 2);
  assert.equal(await teacher.getByText("Everyone against the champion").count(), 0);

  await press(teacher, "Downloads");
  const [download] = await Promise.all([teacher.waitForEvent("download"), teacher.getByText("Games as CSV").click()]);
  const rows = (await readFile(await download.path(), "utf8")).trim().split("\r\n");
  assert.equal(rows.length, 1 + 4);
});

scenarioInFullBrowser("a hidden page notifies a player who has asked for that", async ({ server, person }) => {
  const secure = `http://127.0.0.1:${server.port}`; // as https is
  const code = await server.tournament({}, 1);
  const page = await person(`${secure}/t/${code}`, { permissions: ["notifications"] });
  await press(page, "Enter");
  await sees(page, "You are entered");
  await page.goto(`${secure}/me`);
  await page.getByLabel("Notify me").click();
  await until(() => page.evaluate(async () => Boolean((await navigator.serviceWorker.getRegistrations())[0]?.active)));
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true, configurable: true }));
  const { title } = await notificationAfter(page, () => server.api("POST", `tournaments/${code}/start`));
  assert.equal(title, "Your match is ready");

  await page.evaluate(() => delete document.hidden && document.dispatchEvent(new Event("visibilitychange")));
  await sees(page, "The match starts when both players are here");
});
