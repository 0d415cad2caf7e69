import assert from "node:assert/strict";
import { assertAccessible, goBack, NARROW, PHONE, play, press, sees } from "./support/browser.js";
import { HOST_TOKEN } from "./support/server.js";
import { scenario, scenarioInFullBrowser, scenarioWithBack } from "./support/suite.js";

const follow = (page, name) => page.getByRole("link", { name }).first().click();
const type = (page, text) => page.locator("dialog[open] input").first().fill(text);
const shownCode = (page) => page.locator("dialog[open] .code").textContent();

async function ratedGame({ server, pair }, options) {
  const url = await server.room({ rated: true, listed: true });
  const [ana, bo] = await pair(url, options);
  return { url, ana, bo };
}

scenario("one person plays on a phone, carries on at a laptop, and recovers everything under another name", async (world) => {
  const { server, person } = world;
  const { ana: phone, bo } = await ratedGame(world, PHONE);
  await play([phone, bo], [0, 3]);
  await phone.goto(`${server.url}/me`);
  await press(phone, "Use on another device");
  const link = await phone.getByLabel("The same as a link").inputValue();
  await assertAccessible(phone);

  const laptop = await person(link);
  await sees(laptop, /You are .Ana. on this device now/);
  await sees(phone, "The other device is you now");
  await assertAccessible(laptop);
  await follow(laptop, /Against Bo.*Your turn/);
  await play([laptop, bo], [1, 4, 2]);
  await sees(laptop, "Your rating is now 1662 (+162)");
  await sees(bo, "Your rating is now 1338 (−162)");

  await sees(phone, "1662?");
  await press(phone, "Make a recovery code");
  const recovery = await shownCode(phone);
  const nextMonth = await person(server.url.replace("tttd.local", "other-wifi.local"), NARROW);
  await nextMonth.getByLabel("Have a code?").fill(recovery.toLowerCase().replaceAll("-", " "));
  await nextMonth.keyboard.press("Enter");
  await sees(nextMonth, "You play as Ana");
  await press(nextMonth, "Got it");
  await follow(nextMonth, "Your games and devices");
  await sees(nextMonth, "1662?");
  await sees(nextMonth, "Ana wins");
  await sees(nextMonth, "You play on 3 devices");
  await assertAccessible(nextMonth);

  await press(nextMonth, "Sign out other devices");
  await press(nextMonth, "Sign out other devices");
  await sees(laptop, "This device was signed out");
  await sees(laptop, "Play a friend");
  assert.equal(await laptop.getByText("You play as Ana").count(), 0);
});

scenario("a device with games of its own is warned, and a code that is refused says why", async (world) => {
  const { ana, bo } = await ratedGame(world);
  await ana.goto(`${world.server.url}/me`);
  await press(ana, "Use on another device");
  const code = await shownCode(ana);
  await bo.goto(`${world.server.url}/me#${code}`);
  await sees(bo, "This device has games of its own, as Bo");
  await press(bo, "Cancel");
  await press(bo, "I have a code");
  await type(bo, code);
  await press(bo, "Use this code");
  await press(bo, "Switch player");
  await sees(bo, "You play as Ana");
  await sees(await world.person(`${world.server.url}/me#${code}`), "has been used");
});

scenario("the cookie brings a player back after the browser has erased its storage", async (world) => {
  const { ana } = await ratedGame(world);
  await ana.waitForFunction(() => localStorage.getItem("tttd.secretKept"));
  await ana.evaluate(() => localStorage.clear());
  await ana.goto(world.server.url);
  await sees(ana, "You play as Ana");
  await sees(ana, "Against Bo");
});

scenario("your own game in the lobby is your seat, and a link to watch it offers the seat", async (world) => {
  const { url, ana } = await ratedGame(world);
  await ana.goto(world.server.url);
  await follow(ana, /Ana v Bo.*Your seat/);
  await sees(ana, "Your turn");
  await ana.goto(`${url}?watch`);
  await press(ana, "Back to your seat");
  await sees(ana, "Your turn");
});

scenario(
  "a name that is changed at home shows in a room at once, and an old tab does not bring the old one back",
  async (world) => {
    const { ana, bo } = await ratedGame(world);
    const home = await ana.context().newPage();
    await home.goto(world.server.url);
    await press(home, "Change name");
    await type(home, "Annika");
    await home.keyboard.press("Enter");
    await sees(bo, "Annika’s turn");
    await home.evaluate(() => localStorage.setItem("tttd.name", "Ana"));
    await home.goto(await world.server.room());
    await home.locator(".seat").getByText("Annika").waitFor();
  },
);

scenario("entering again under the same name asks whether it is you", async ({ server, person }) => {
  const url = `${server.url}/t/${await server.tournament({}, 0)}`;
  const [first, again, twin] = await Promise.all([0, 1, 2].map(() => person(url, { name: "Maria" })));
  await press(first, "Enter");
  await sees(first, "You are entered as Maria");
  await press(again, "Enter");
  await sees(again, "Is that you?");
  await press(again, "Yes, on another device");
  await first.goto(`${server.url}/me`);
  await press(first, "Use on another device");
  await type(again, await shownCode(first));
  await press(again, "Join");
  await sees(again, "You are entered as Maria");
  await sees(again, "1 entrant");

  await press(twin, "Enter");
  await press(twin, "No, I am somebody else");
  await sees(twin, "You are entered as Maria 2");
});

scenarioWithBack("a quick match is given up by leaving, remembers its game, and leads on", async ({ server, person }) => {
  const ana = await person(server.url, { name: "Ana" });
  await ana.getByText("Change the game").click();
  await ana.getByLabel("Vanishing").check();
  await press(ana, "Quick match");
  await sees(ana, "Looking for an opponent");
  const address = ana.url();
  const bo = await person(server.url, { name: "Bo" });
  await sees(bo, "Ana is waiting");
  await goBack(ana);
  await sees(bo, "No public games just now");

  const newTab = await ana.context().newPage();
  await newTab.goto(address);
  await sees(newTab, "Looking for an opponent");
  await ana.close();
  await bo.getByText("Change the game").click();
  await bo.getByLabel("Vanishing").check();
  await press(bo, "Quick match");
  await sees(bo, /Your turn|Ana’s turn/);
  await press(bo, "Resign");
  await press(bo, "Resign");
  await sees(newTab, "This game changes no rating");
  await press(newTab, "Rematch");
  await sees(bo, "Ana asks for a new game");
  await press(bo, "New opponent");
  await sees(bo, "Looking for an opponent");
  await sees(bo, "Vanishing");
});

scenario("the host finds, removes, lets back and erases a player, who is told each time", async (world) => {
  const { server, person } = world;
  const { ana, bo } = await ratedGame(world);
  await play([ana, bo], [0, 3, 1, 4, 2]);
  await ana.getByLabel("Say something").fill("something rude");
  await ana.keyboard.press("Enter");
  await sees(bo, "something rude");

  const host = await person(`${server.url}/host#${HOST_TOKEN}`, PHONE);
  await host.getByLabel("Find by name").fill("AN");
  await host.getByRole("button", { name: /Manage .Ana/ }).click();
  await sees(host, "Link for a new device");
  await assertAccessible(host);
  await press(host, "Remove");
  await press(host, "Remove");
  await sees(ana, "once they let you back in");
  await bo.getByText("something rude").waitFor({ state: "detached" });
  await press(host, "Let back in");
  await sees(bo, "something rude");
  await ana.goto(server.url);
  await sees(ana, "You play as Ana");

  await host.goto(`${server.url}/leaderboard`);
  await host.getByRole("button", { name: /Manage .Ana/ }).click();
  await press(host, "Erase");
  await press(host, "Erase");
  await sees(ana, "have been erased");
  await host.getByRole("link", { name: "Ana" }).waitFor({ state: "detached" });
  await bo.goto(`${server.url}/me`);
  await press(bo, "中文");
  await sees(bo, "已注销的玩家");
  await press(bo, "从本服务器注销");
  await press(bo, "注销");
  await sees(bo, "已被清除");
  assert.deepEqual((await server.api("GET", "players")).players, []);
});

scenarioInFullBrowser("a hidden page notifies a player who has asked for that", async ({ server, person }) => {
  const secure = `http://127.0.0.1:${server.port}`; // as https is
  const code = await server.tournament({}, 1);
  const page = await person(`${secure}/t/${code}`, { permissions: ["notifications"] });
  await press(page, "Enter");
  await sees(page, "You are entered");
  await page.goto(`${secure}/me`);
  await page.getByLabel("Notify me").click();
  await eventually(() => page.evaluate(async () => Boolean((await navigator.serviceWorker.getRegistrations())[0]?.active)));
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true, configurable: true }));
  await server.api("POST", `tournaments/${code}/start`);
  const shown = () =>
    page.evaluate(async () => (await (await navigator.serviceWorker.getRegistrations())[0].getNotifications())[0]?.title);
  await eventually(async () => (await shown()) === "Your match is ready");

  await page.evaluate(() => delete document.hidden && document.dispatchEvent(new Event("visibilitychange")));
  await sees(page, "The match starts when both players are here");
});

async function eventually(holds) {
  for (let tries = 0; !(await holds()); tries++) {
    assert.ok(tries < 600, `gave up on ${holds}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

scenarioWithBack("open pages follow a removal and its undoing", async ({ server, pair, person }) => {
  const [ana, bo] = await pair(await server.room({ rated: true }));
  const host = await person(`${server.url}/host#${HOST_TOKEN}`);
  await sees(host, "Rooms in use");
  await play([ana, bo], [0, 3, 1, 4, 2]);
  await sees(ana, "Your rating");
  await follow(bo, "Replay");
  await sees(bo, "Ana wins");
  await ana.goto(`${server.url}/me`);

  await host.goto(`${server.url}/leaderboard`);
  await follow(host, "Ana");
  for (const name of ["Manage", "Remove", "Remove"]) await press(host, name);
  await sees(host, "has been removed or erased");
  await goBack(host);
  await host.getByRole("link", { name: "Bo" }).waitFor();
  await host.getByRole("link", { name: "Ana" }).waitFor({ state: "detached" });
  await sees(bo, "Removed player wins");

  await ana.reload();
  await ana.locator("section", { hasText: "Your history" }).getByText("The host has removed you").waitFor();
  const [{ player }] = (await server.api("GET", "players?name=Ana")).players;
  await server.api("PATCH", `players/${player}`, { removed: false });
  await sees(ana, "1662?");
});

scenario("two taps on a slow network make one recovery code", async ({ server, person }) => {
  const page = await person(`${server.url}/me`, { name: "Ana" });
  const held = [];
  await page.route("**/me/recovery", (route) => held.push(route));
  await Promise.all([page.waitForRequest("**/me/recovery"), press(page, "Make a recovery code")]);
  await press(page, "Make a recovery code");
  await held[0].continue();
  await sees(page, "Write it down");
  assert.equal(held.length, 1);
});
