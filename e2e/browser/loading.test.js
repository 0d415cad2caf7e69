import assert from "node:assert/strict";
import { until } from "../support/processes.js";
import { assertAccessible, follow, NARROW, play, press, sees } from "./support/browser.js";
import { inSources } from "./support/stack.js";
import { scenario } from "./support/suite.js";

const languageOf = (page) => page.locator("html").getAttribute("lang");

scenario("only the language in use is fetched, and switching fetches the other", async ({ server, person }) => {
  const fetched = [];
  const note = (request) => fetched.push(...(request.url().match(/(?<=\/locales\/).*/) ?? []));
  const page = await person(server.url, { locale: "zh-TW", prepare: (page) => page.on("request", note) });
  await sees(page, "同屏对战");
  assert.match(await page.title(), /井字棋/);
  assert.deepEqual(fetched, ["zh.json"]);

  await press(page, "English");
  await sees(page, "On this device");
  assert.deepEqual(fetched, ["zh.json", "en.json"]);
  assert.equal(await languageOf(page), "en");

  await page.reload();
  await sees(page, "On this device");
  assert.deepEqual(fetched, ["zh.json", "en.json", "en.json"]);
});

scenario("a page whose language is lost on the way offers to try again, and shows no other language", async (world) => {
  const page = await world.person(await world.server.room(), {
    ...NARROW,
    prepare: (page) => page.route("**/locales/en.json", (route) => route.abort(), { times: 1 }),
  });
  await page.getByRole("heading", { name: /This did not load.*加载失败/ }).waitFor();
  await assertAccessible(page);
  await press(page, "Try again · 重试");
  await sees(page, "Waiting for an opponent");
});

scenario("a page whose style sheet is lost on the way offers to try again, and takes no seat", async ({ server, person }) => {
  const room = await server.room();
  const page = await person(room, { prepare: (page) => page.route("**/*.css", (route) => route.abort(), { times: 1 }) });
  await page.getByRole("heading", { name: /This did not load/ }).waitFor();
  assert.equal((await server.api("GET", `rooms/${room.slice(-6)}`)).seats.O, null);
  await press(page, "Try again · 重试");
  await sees(page, "Waiting for an opponent");
});

scenario("a page whose language or token never comes gives up, and offers to try again", async ({ server, person }) => {
  // The browser's own timeout does not follow a fake clock.
  function forgetTokenAndHurry() {
    localStorage.clear();
    const { timeout } = AbortSignal;
    AbortSignal.timeout = () => timeout(100);
  }
  for (const stalled of ["**/locales/*", "**/screens/secret"]) {
    const page = await person(server.url, {
      prepare: (page) => Promise.all([page.addInitScript(forgetTokenAndHurry), page.route(stalled, () => {})]),
    });
    await page.getByRole("heading", { name: /This did not load/ }).waitFor();
  }
});

scenario("a button shows that it is waiting for a slow server", async ({ server, person }) => {
  const page = await person(server.url);
  const held = [];
  await page.route("**/api/v1/rooms", (route) => held.push(route));
  await press(page, "Computer");
  await page.locator("button[data-busy]", { hasText: "Computer" }).waitFor();
  await (await until(() => held[0])).abort();
  await page.locator("button[data-busy]").waitFor({ state: "detached" });
});

scenario("a switch of language that fails leaves the game playable, and can be tried again", async ({ server, person }) => {
  const page = await person(await server.room({ opponent: "local" }));
  await page.route("**/locales/zh.json", (route) => route.abort(), { times: 1 });
  await press(page, "中文");
  await sees(page, "That language did not load");
  await play([page], [0]);
  assert.equal(await languageOf(page), "en");

  await press(page, "中文");
  await sees(page, "更多");
});

scenario("a page with no script, and an old browser, say so in both languages", async ({ server, person }) => {
  const page = await person(server.url);
  await page.route("**/start.js", (route) => route.abort());
  await page.goto(await server.room());
  await page.getByRole("heading", { name: /This did not load/ }).waitFor();
  await page.unroute("**/start.js");
  await press(page, "Try again · 重试");
  await sees(page, "Waiting for an opponent");

  await page.addInitScript("delete window.HTMLDialogElement");
  await page.reload();
  await page.getByRole("heading", { name: "This browser is too old" }).waitFor();
  await page.getByRole("heading", { name: "浏览器版本过旧" }).waitFor();
});

scenario("an invitation is playable after twelve requests at most, and the next page fetches no script", async (world) => {
  const requests = [];
  const note = (request) => requests.push(request.url());
  const room = await world.server.room();
  await world.server.join(room, "Ana");
  const page = await world.person(room, { prepare: (page) => page.on("request", note).on("websocket", note) });
  await page.locator("ttt-board[data-status=playing]").waitFor();
  assert.ok(requests.length <= 12, requests.join("\n"));

  const scripts = () => new Set(requests.filter((url) => url.endsWith(".js")));
  const inRoom = scripts();
  await follow(page, "tttd");
  await sees(page, "Pick a game");
  assert.deepEqual(scripts(), inRoom);
});

scenario("a stack trace leads to the source", async ({ server, person }) => {
  const page = await person(server.url);
  await page.evaluate(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (...item) {
      globalThis.stack = new Error().stack;
      setItem.apply(this, item);
    };
  });
  await press(page, "Mute sound");
  assert.match(await inSources(await page.evaluate("stack")), /assets:lib\/storage\.js:\d+[\s\S]*assets:lib\/sound\.js:\d+/);
});
