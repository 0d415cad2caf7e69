// Takes the pictures of the README and the manual, in docs/images: make pictures.

import { fileURLToPath } from "node:url";
import { Guest } from "../../support/guests.js";
import { until } from "../../support/processes.js";
import { Server } from "../../support/server.js";
import { follow, launch, PROJECTOR, play, press } from "../support/browser.js";
import { People } from "../support/people.js";

const pathOf = (name) => fileURLToPath(new URL(`../../../docs/images/${name}.png`, import.meta.url));
const PHONE = { viewport: { width: 390, height: 740 }, deviceScaleFactor: 1.5 };
const NAMES = "Ana Bo Chloe Dev Emil Fatima Gus Hana Ivo Jun Kofi Lena Mateo Noor Omar Priya".split(" ");

const endings = [];
const server = await Server.start({ after: (ending) => endings.unshift(ending) });
const browser = await launch();
const people = new People(browser);
const phone = (path, options) => people.person(`${server.url}/${path}`, { ...PHONE, ...options });

/** Android's font stands in for the fonts of phones, which Linux lacks. */
async function shoot(page, path) {
  await page.evaluate(async () => {
    document.body.style.fontFamily = '"Roboto", "Noto Sans CJK SC"';
    document.activeElement?.blur();
    await document.fonts.ready;
  });
  await page.mouse.move(0, 0);
  return page.screenshot({ path, animations: "disabled" });
}

async function sideBySide(name, screens) {
  const page = await browser.newPage({ viewport: { width: 100, height: 784 } });
  const frame = "height:740px;margin:16px;border:6px solid #221d3b;border-radius:28px";
  const images = screens.map((png) => `<img style="${frame}" src="data:image/png;base64,${png.toString("base64")}">`);
  await page.setContent(`<body style="margin:0;display:flex;width:max-content;background:#ffcb47">${images.join("")}`);
  await page.locator("body").screenshot({ path: pathOf(name) });
}

async function gameBetween(options, cells, [first, second]) {
  const { room } = await server.api("POST", "rooms", options);
  const one = await phone(`r/${room}`, first);
  await one.locator(".invite, .qr").first().waitFor();
  await play([one, await phone(`r/${room}`, second)], cells);
  return one;
}

async function takePhones() {
  const ana = await gameBetween({}, [4, 1, 0, 8, 6, 3], [{ name: "Ana" }, { name: "Bo" }]);
  const game = await shoot(ana);
  const stones = [112, 113, 98, 126, 96, 128, 97, 127, 129, 99];
  const gomoku = await gameBetween({ variant: "gomoku" }, stones, [
    { name: "小明", locale: "zh-CN", colorScheme: "dark" },
    { name: "李雷" },
  ]);
  await play([ana], [2]);
  await follow(ana, "Replay");
  await ana.locator(".graph").waitFor();
  const replay = await shoot(ana);

  const token = await ana.evaluate(() => localStorage.getItem("tttd.token"));
  const beaten = ["classic.1", "classic.4", "misere.1", "vanishing.1", "vanishing.2", "vanishing.3", "gomoku.1"];
  await server.api("POST", "../screens/progress", { achievements: beaten.map((bot) => `beaten.${bot}`) }, token);
  await ana.goto(`${server.url}/me`);
  await ana.locator(".ladder [data-beaten]").first().waitFor();
  const ladders = await shoot(ana);
  await ana.goto(server.url);
  await ana.getByText(/win in/).waitFor();
  const home = await shoot(ana);
  await ana.goto(`${server.url}/puzzle?date=2026-12-29`);
  await ana.locator("[data-playable]").waitFor();
  await sideBySide("phones", [home, game, await shoot(ana), await shoot(gomoku)]);

  await ana.goto(`${server.url}/me`);
  await press(ana, /^Gomoku/);
  await ana.locator(".bubble").waitFor();
  await sideBySide("practice", [ladders, await shoot(ana), replay]);
}

async function takeWall() {
  const options = {
    name: "Game night",
    variants: ["vanishing", "misere"],
    teams: ["Purple", "Blue"],
    pause_ms: 1000,
    unrated: true,
  };
  const { evening } = await server.api("POST", "evenings", options);
  const guests = NAMES.map((name) => new Guest(server, name, 400));
  endings.unshift(() => guests.map((guest) => guest.leave()));
  for (const guest of guests) await guest.enter(evening);
  const wall = await people.person(`${server.url}/wall`, PROJECTOR);
  await wall.mouse.click(5, 400);
  await server.api("POST", `evenings/${evening}/steps`, { from: "gather", to: "arena" });
  await server.tournamentOnce(evening, ({ matches }) => matches.length > 40);
  const isFull = () =>
    wall.evaluate(() => document.querySelectorAll(".game [data-mark]").length > 16 && !document.querySelector(".moment"));
  await until(isFull);
  await shoot(wall, pathOf("wall"));
}

try {
  await takePhones();
  await takeWall();
} finally {
  await browser.close();
  for (const ending of endings) await ending();
}
