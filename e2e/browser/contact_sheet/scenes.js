// The scenes of the contact sheet. Each group has a server of its own, and is played once in each
// language.

import { spawn } from "node:child_process";
import { BINARY, HOST_TOKEN } from "../../support/server.js";
import { cell, stopTime } from "../support/browser.js";

const NAMES = ["Bo", "Chidi", "小雨", "Dolores-Maria Wiśniewska", "Eli", "Farah", "Gus", "Hana", "Ivo", "Jun", "Kim"];
const TEN_MINUTES = { initial_ms: 600_000, increment_ms: 0 };

const finds = (page, selector) => page.locator(selector).first().waitFor({ state: "attached" });
const move = async (page, index) => {
  await page.locator(`[data-cell="${index}"][aria-disabled=false]`).dispatchEvent("click");
  await finds(page, `[data-cell="${index}"][data-mark]`);
};
/** Plays a game between a page, which opens, and somebody who has none. */
async function play(page, other, cells) {
  for (const [ply, index] of cells.entries()) await (ply % 2 ? other.send({ type: "move", cell: index }) : move(page, index));
  await finds(page, `[data-cell="${cells.at(-1)}"][data-mark]`);
}
const closeDialog = (page) => page.keyboard.press("Escape");
const withClock = { prepare: (page) => page.clock.install() };

export async function home({ server, person, press, shoot }) {
  const page = await person(server.url);
  await finds(page, ".who .face");
  await shoot("home", page);
  await page.locator("[value=ultimate]").check();
  await page.locator("summary").click();
  await shoot("home-options", page, { pose: () => page.locator("summary").evaluate((summary) => summary.scrollIntoView()) });

  const url = await server.room({ listed: true });
  const bo = await server.join(url, "Bo");
  await page.goto(url);
  await finds(page, "[data-status=playing]");
  await bo.send({ type: "move", cell: 4 });
  await page.goto(server.url);
  await finds(page, ".own");
  await shoot("home-game-waits", page);

  await page.goto(`${server.url}/me`);
  await finds(page, ".list");
  await shoot("me", page);
  await press(page, "name.change");
  await shoot("name-and-face", page);
  await page.goto(`${server.url}/nowhere`);
  await finds(page, ".dead-end");
  await shoot("missing", page);
}

export async function calls({ server, person, press, shoot }) {
  const page = await person(server.url, { name: "Ana" });
  const token = await page.evaluate(() => localStorage.getItem("tttd.token"));
  const rivalsToken = "a-rival".padEnd(22, "-");
  /** The rival opens, and Ana's connection is out of sight. */
  async function game(options, cells) {
    const url = await server.room(options);
    const pair = [await server.join(url, NAMES[3], rivalsToken), await server.join(url, "Ana", token)];
    await pair[1].send({ type: "set_hidden", hidden: true });
    for (const [ply, index] of cells.entries()) await pair[ply % 2].send({ type: "move", cell: index });
    return pair;
  }
  const [rival, ana] = await game({}, [0, 3, 1, 4, 2]);
  await finds(page, ".rivals");
  for (const cells of [[4], [4, 0], [4, 0], []]) await game({ variant: "vanishing" }, cells);
  await server.api("POST", "rooms", { variant: "misere", rated: true, clock: TEN_MINUTES, invite: ana.player }, rivalsToken);
  await finds(page, ".own details");
  await shoot("calls-at-home", page);
  await press(page, "offer.decline");
  await page.goto(`${server.url}/leaderboard`);
  await finds(page, ".banner .notice");
  await shoot("call-to-move", page);

  await server.api("POST", "rooms", { variant: "gomoku", invite: ana.player }, rivalsToken);
  await page.goto(`${server.url}/rival/${rival.player}`);
  await finds(page, ".card[data-urgent]");
  await shoot("rival-challenges", page);
  await server.api("DELETE", `me/rivals/${rival.player}`, undefined, token);
  await page.goto(`${server.url}/me`);
  await finds(page, ".rivals");
  await shoot("hidden-rival", page, { pose: () => page.locator(".rivals").scrollIntoViewIfNeeded() });
  await press(page, "name.change");
  await game({ clock: TEN_MINUTES }, [4]);
  await finds(page, "dialog .banner");
  await shoot("deadline-over-dialog", page);
}

export async function friends({ server, person, press, shoot }) {
  const url = await server.room();
  const page = await person(url, withClock);
  await finds(page, ".ask-name");
  await shoot("invitation", page);
  await page.locator("#own-name").fill("Ana");
  await page.keyboard.press("Enter");
  await page.locator(".ask-name").waitFor({ state: "detached" });
  await stopTime(page);
  const bo = await server.join(url, "Bo");
  await finds(page, ".splash");
  await shoot("arrival", page, { at: 700 });

  await play(page, bo, [4, 0, 2, 1]);
  await bo.send({ type: "chat", text: "Good luck!" });
  await shoot("your-turn", page);
  await press(page, "room.menu");
  await finds(page, ".menu");
  await shoot("menu", page);
  await closeDialog(page);
  await bo.send({ type: "offer", kind: "draw" });
  await finds(page, ".urgent .notice");
  await shoot("offer", page);
  await move(page, 6);
  await finds(page, ".confetti");
  await shoot("win", page, { at: 1200 });
  await press(page, "share.send");
  await page.waitForFunction(() => document.querySelector(".shared")?.complete);
  await shoot("share", page);
  await closeDialog(page);

  await press(page, "action.again");
  await finds(page, ".splash");
  await shoot("start", page, { at: 700 });
  await bo.send({ type: "move", cell: 0 });
  await play(page, bo, [3, 1, 8, 2]);
  await shoot("loss", page);
  await press(page, "room.replay");
  await finds(page, ".moves [data-verdict]");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await shoot("replay", page);

  await page.clock.resume();
  await page.goto(server.url);
  await finds(page, ".rivals");
  await shoot("rivals", page, { pose: () => page.locator(".rivals").scrollIntoViewIfNeeded() });
  await page.locator(".rivals a").first().click();
  await finds(page, ".list");
  await shoot("rival", page);
  await press(page, "rival.challenge");
  await finds(page, ".table .notice");
  await shoot("challenge", page);
}

export async function boards({ server, person, shoot }) {
  const games = {
    ultimate: { cells: [30, 10, 31, 13, 32, 15, 45, 63, 46, 66, 47, 71], aim: ".cell.legal" },
    gomoku: { cells: [112, 96, 111, 113, 97, 127, 83, 125, 126, 98], aim: '[data-cell="69"]' },
  };
  for (const [variant, { cells, aim }] of Object.entries(games)) {
    const url = await server.room({ variant, clock: TEN_MINUTES });
    const page = await person(url, { name: "Ana" });
    await finds(page, ".invite");
    await play(page, await server.join(url, NAMES[3]), cells);
    await shoot(variant, page);
    const pose = async () => {
      if (await page.locator(".aim").count()) await page.locator(".aim button").first().dispatchEvent("click");
      const target = page.locator(aim).nth(variant === "ultimate" ? 1 : 0);
      await ((await target.boundingBox()).width < 40 ? target.tap() : target.hover());
    };
    await shoot(`${variant}-aim`, page, { pose });
  }

  const local = await person(await server.room({ variant: "vanishing", opponent: "local" }));
  for (const index of [0, 1, 4, 8, 3, 5]) await move(local, index);
  await shoot("one-device", local);
  const bot = await person(await server.room({ variant: "custom", width: 7, height: 6, k: 4, opponent: "bot" }), { name: "Ana" });
  await move(bot, 17);
  await finds(bot, "[data-mark=X]");
  await shoot("bot", bot);

  const url = await server.room({ variant: "misere", clock: { initial_ms: 15_000, increment_ms: 0 } });
  const hurried = await person(url, { name: "Ana", ...withClock });
  await finds(hurried, ".invite");
  await play(hurried, await server.join(url, "Bo"), [4, 0]);
  await finds(hurried, "ttt-clock[data-low]");
  await shoot("clock-low", hurried);
}

export async function analysis({ server, person, press, shoot }) {
  for (const [variant, cells] of [
    ["gomoku", [112, 97, 113, 128, 111, 81, 114, 115, 110]],
    ["ultimate", [40, 32, 16, 50, 70, 41, 43, 60, 10, 78, 64, 69, 37, 2, 17, 35, 15, 45, 65, 44]],
  ]) {
    const page = await person(await server.room({ variant, opponent: "local" }));
    for (const cell of cells) {
      await page.locator(`[data-cell="${cell}"][aria-disabled="false"]`).dispatchEvent("click");
      await finds(page, `[data-cell="${cell}"][data-mark]`);
    }
    const { game_id } = await page.evaluate(() =>
      fetch(location.href.replace("/r/", "/api/v1/rooms/")).then((answer) => answer.json()),
    );
    if (variant === "ultimate") {
      await press(page, "action.resign");
      await page.locator("dialog .primary").click();
      await finds(page, "[data-status=finished]");
    }
    await page.goto(new URL(`g/${game_id}`, server.url).href);
    await page.locator(".moves [data-verdict=blunder]").last().click();
    await shoot(`analysis-${variant}`, page);
    await page.locator(".card .primary").click();
    await page.locator(".cell.legal").first().dispatchEvent("click");
    await finds(page, ".comment[data-verdict], .onward .primary");
    await shoot(`puzzle-${variant}`, page);
  }
  const page = await person(
    await server.room({ variant: "custom", width: 20, height: 20, k: 5, opening: "balanced", opponent: "bot", level: "6" }),
  );
  await shoot("opening", page);
  await page.goto(server.url);
  await page.locator("input[value=gomoku]").click();
  await page.locator(".options summary").click();
  await shoot("ladder", page, {
    pose: () =>
      page
        .locator("input[name=level]")
        .first()
        .evaluate((chip) => chip.scrollIntoView({ block: "center" })),
  });
}

export async function lessons({ server, person, press, shoot }) {
  const page = await person(await server.room({ variant: "ultimate", opponent: "bot" }), { isNew: true, hasTouch: false });
  await finds(page, ".hint");
  await shoot("lesson-ultimate", page);
  await cell(page, 32).click();
  await finds(page, ".onward button");
  await shoot("lesson-ultimate-sent", page);
  await press(page, "lesson.skip");
  await page.goto(await server.room({ variant: "ultimate" }));
  await press(page, "lesson.offer");
  await finds(page, "dialog .hint");
  await shoot("lesson-while-waiting", page);
  await page.goto(`${server.url}/learn/gomoku`);
  await cell(page, 112).click();
  await finds(page, "[data-mark=X]");
  await shoot("lesson-gomoku", page);
}

export async function company({ server, person, press, shoot }) {
  const url = await server.room({ rotation: "winner_stays", listed: true });
  for (const name of NAMES.slice(0, 2)) await server.join(url, name);
  await (await server.join(url, NAMES[2])).send({ type: "queue" });
  const page = await person(url, { name: "Ana" });
  await finds(page, ".queue li");
  await shoot("queue", page);

  const crowd = await server.room({ opponent: "crowd", opponent_opens: true, vote_ms: 600_000 });
  await server.join(crowd, "Bo");
  await (await server.join(crowd, "Eli")).send({ type: "vote", cell: 0 });
  await page.goto(crowd);
  await finds(page, ".votes");
  await shoot("crowd", page);

  await page.goto(server.url);
  await press(page, "home.match");
  await finds(page, "[data-status=waiting]");
  await shoot("quick-match", page);

  await server.ratedGame({ listed: true });
  await page.goto(`${server.url}/leaderboard`);
  await finds(page, ".ranking a");
  await shoot("leaderboard", page);
  await page.locator(".ranking a").first().click();
  await finds(page, ".ratings");
  await shoot("player", page);
}

export async function tournaments({ server, person, press, shoot }) {
  const page = await person(`${server.url}/t/new`, { name: "Ana" });
  await finds(page, ".gallery");
  await shoot("organise", page);
  const wall = await person(`${server.url}/wall`);
  for (const options of [{ format: "swiss" }, { format: "knockout", bronze: true }]) {
    const code = await server.tournament({ name: "Friday night", pause_ms: 0, no_show_ms: 600_000, ...options }, 0);
    const enter = (name, n) => server.api("POST", `tournaments/${code}/players`, { name }, `entrant-${n}`.padEnd(22, "-"));
    await Promise.all(NAMES.slice(0, options.bronze ? 7 : 11).map(enter));
    await page.goto(`${server.url}/t/${code}`);
    await wall.goto(`${server.url}/wall?tournament=${code}`);
    await finds(page, ".entrants");
    if (!options.bronze) await shoot("entry", page);
    await press(page, "entry.enter");
    await finds(page, ".mine");
    if (!options.bronze) await shoot("wall-gathering", wall);

    const { standings } = await server.api("GET", `tournaments/${code}`);
    const ana = standings.find(({ name }) => name === "Ana").player;
    await page.goto("about:blank");
    await server.api("POST", `tournaments/${code}/start`);
    await server.settle(code, ana);
    await server.tournamentOnce(code, ({ round }) => round === 2);
    await page.goto(`${server.url}/t/${code}`);
    await page.waitForURL(/\/r\//);
    await finds(page, ".table");
    if (!options.bronze) await shoot("match", page);
    await page.goto(`${server.url}/t/${code}`);
    await finds(page, ".path");
    await shoot(options.format, page);
    await shoot(`wall-${options.format}`, wall);
    await page.goto("about:blank");
    await server.settleAll(code, ana);
    await page.goto(`${server.url}/t/${code}`);
    await finds(page, ".podium");
    await shoot(`${options.format}-podium`, page);
  }
  await finds(wall, ".ceremony");
  await shoot("wall-podium", wall, { at: 7000 });
  await page.goto(`${server.url}/tournaments`);
  await finds(page, ".places");
  await shoot("past", page);
  await page.goto(`${server.url}/host#${HOST_TOKEN}`);
  await finds(page, ".sheet");
  await shoot("host", page);
}

export async function arena({ server, person, press, shoot }) {
  const code = await server.tournament({ name: "Lunch break", format: "arena", options: { variant: "ultimate" } }, 0);
  for (const level of ["easy", "easy", "medium", "easy", "medium", "easy"])
    await server.api("POST", `tournaments/${code}/bots`, { level });
  await server.api("POST", `tournaments/${code}/start`);
  const wall = await person(`${server.url}/wall`);
  await finds(wall, ".game [data-mark]");
  await shoot("wall-arena", wall);
  await server.api("POST", `tournaments/${code}/pause`);
  const page = await person(`${server.url}/t/${code}`, { name: "Ana" });
  await press(page, "entry.enter");
  await finds(page, ".figures");
  await shoot("arena", page);
}

export async function evening({ server, person, press, shoot }) {
  const host = await person(`${server.url}/host#${HOST_TOKEN}`);
  const step = (key) => press(host, key);
  await shoot("host-waiting", host);
  await press(host, "reach.trouble");
  await shoot("host-cures", host);
  await host.reload();
  await person(`${server.url}/?scanned`);
  await finds(host, "[data-arrived]");
  await shoot("host-arrived", host);
  await press(host, "rehearsal.start");
  await finds(host, ".rehearsal");
  await shoot("remote-rehearsal", host);
  await host.goto(`${server.url}/host`);
  await press(host, "rehearsal.end");
  await press(host, "evening.goOn");
  await press(host, "evening.start");
  await host.locator("[value=classic]").uncheck();
  await host.locator("[value=misere]").uncheck();
  await host.locator("[name=teams][value='2']").check();
  await shoot("remote-questions", host);
  await step("evening.open");
  const flags = ["--evening", "--entrants", "29", "--think", "150ms", "--url", `http://127.0.0.1:${server.port}`];
  const guests = spawn(BINARY, ["rehearse", ...flags]);
  try {
    const wall = await person(`${server.url}/wall`);
    const code = await wall.locator(".joining .code").textContent();
    const phone = await person(`${server.url}/t/${code}`, { name: NAMES[3] });
    await press(phone, "entry.enter");
    await finds(wall, ".entrants li:nth-child(30)");
    for (const [name, page] of Object.entries({ remote: host, "evening-wall": wall, "evening-phone": phone })) {
      await shoot(`${name}-gather`, page);
    }
    await phone.goto("about:blank");
    await step("evening.go.learn");
    await finds(wall, "[data-step=learn]");
    await shoot("evening-wall-learn", wall);
    await step("evening.go.warm_up");
    await finds(wall, "[data-step=warm_up]");
    await step("evening.go.arena");
    await finds(wall, ".countdown");
    await shoot("evening-wall-countdown", wall);
    await finds(wall, ".ranking tr:nth-child(6)");
    await shoot("evening-wall-race", wall);
    await shoot("remote-arena", host);
    await server.api("POST", `tournaments/${code}/finish`);
    await server.settleAll(code);
    await finds(wall, ".idle");
    await finds(host, "h2 + .list");
    await shoot("remote-seeds", host);
    await step("evening.go.play_off");
    await phone.goto(`${server.url}/t/${code}`);
    await finds(phone, ".bracket");
    await shoot("evening-phone-play-off", phone, { pose: () => phone.locator(".bracket").evaluate((it) => it.scrollIntoView()) });
    await server.settleAll((await server.api("GET", `evenings/${code}`)).play_off);
    await step("evening.go.podium");
    await finds(wall, ".ceremony");
    await shoot("evening-wall-podium", wall, { at: 7000 });
    await phone.goto(`${server.url}/t/${code}`);
    await finds(phone, ".keepsake");
    await shoot("keepsake", phone);
    await shoot("evening-phone-bracket", phone, { pose: () => phone.locator(".bracket").evaluate((it) => it.scrollIntoView()) });
    await press(host, "table.downloads");
    await press(host, "print.title");
    await finds(host, ".everyone");
    await shoot("print", host);
  } finally {
    guests.kill();
  }
}
