import assert from "node:assert/strict";
import { assertAccessible, NARROW, play, press, sees } from "./support/browser.js";
import { scenario } from "./support/suite.js";

const CHINESE_FILE = "**/locales/zh.js*";
const languageOf = (page) => page.locator("html").getAttribute("lang");

scenario("only the language in use is fetched, and switching fetches the other", async ({ server, person }) => {
  const fetched = [];
  const note = (request) => fetched.push(...(request.url().match(/(?<=\/locales\/).*/) ?? []));
  const page = await person(server.url, { locale: "zh-TW", prepare: (page) => page.on("request", note) });
  await sees(page, "同屏对战");
  assert.match(await page.title(), /井字棋/);
  assert.deepEqual(fetched, ["zh.js"]);

  await press(page, "English");
  await sees(page, "On this device");
  assert.deepEqual(fetched, ["zh.js", "en.js"]);
  assert.equal(await languageOf(page), "en");

  await page.reload();
  await sees(page, "On this device");
  assert.deepEqual(fetched, ["zh.js", "en.js", "en.js"]);
});

scenario("a language that does not load leaves the game playable in another, and can be tried again", async (world) => {
  const page = await world.person(await world.server.room({ opponent: "local" }), {
    locale: "zh-CN",
    prepare: (page) => Promise.all([page.clock.install(), page.route(CHINESE_FILE, (route) => route.abort())]),
  });
  await sees(page, "That language did not load");
  await play([page], [4]);
  await page.clock.runFor(5000);
  await page.locator(".toast").waitFor({ state: "detached" });
  await press(page, "中文");
  await sees(page, "That language did not load");
  await play([page], [0]);
  assert.equal(await languageOf(page), "en");

  await page.unroute(CHINESE_FILE);
  await press(page, "中文");
  await sees(page, "更多");
});

scenario("a page with no script or no language, and an old browser, say so in both languages", async ({ server, person }) => {
  const page = await person(server.url, { ...NARROW, prepare: (page) => page.route("**/locales/*", (route) => route.abort()) });
  await page.getByRole("heading", { name: /This did not load.*加载失败/ }).waitFor();
  await assertAccessible(page);
  await page.unroute("**/locales/*");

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
