import assert from "node:assert/strict";
import { en } from "../../web/assets/locales/en.js";
import { assertAccessible, NARROW, play, press, sees } from "./support/browser.js";
import { scenario } from "./support/suite.js";

const CHINESE_FILE = "**/locales/zh.js*";
const languageOf = (page) => page.locator("html").getAttribute("lang");

scenario("only the language in use is fetched, and switching fetches the other", async ({ server, person }) => {
  const fetched = [];
  const note = (request) => fetched.push(...(request.url().match(/(?<=\/locales\/).*/) ?? []));
  const page = await person(server.url, { locale: "zh-TW", prepare: (page) => page.on("request", note) });
  await sees(page, "同屏对战");
  assert.deepEqual(fetched, ["zh.js"]);

  await press(page, "English");
  await sees(page, "Play on this device");
  assert.deepEqual(fetched, ["zh.js", "en.js"]);
  assert.equal(await languageOf(page), "en");

  await page.reload();
  await sees(page, "Play on this device");
  assert.deepEqual(fetched, ["zh.js", "en.js", "en.js"]);
});

scenario("a switch that fails leaves the game playable, and can be tried again", async ({ server, person }) => {
  const page = await person(await server.room({ opponent: "local" }));
  await page.route(CHINESE_FILE, (route) => route.abort());
  await press(page, "中文");
  await sees(page, "That language did not load");
  await play([page], [4]);
  assert.equal(await languageOf(page), "en");

  await page.unroute(CHINESE_FILE);
  await press(page, "中文");
  await sees(page, "重新开始");
});

scenario("a page whose language does not load opens in another", async ({ server, person }) => {
  const page = await person(server.url, {
    locale: "zh-CN",
    prepare: (page) => page.route(CHINESE_FILE, (route) => route.abort()),
  });
  await sees(page, "That language did not load");
  await sees(page, "Play on this device");
});

scenario("a page with no language at all says so, and offers another try", async ({ server, person }) => {
  const page = await person(server.url, { ...NARROW, prepare: (page) => page.route("**/locales/*", (route) => route.abort()) });
  await sees(page, "This did not load");
  await assertAccessible(page);
  await page.unroute("**/locales/*");
  await page.getByRole("button", { name: "Try again" }).click();
  await sees(page, "Play on this device");
});

scenario("a message with plural forms follows its number", async ({ server, person, pair }) => {
  const messages = { ...en, "room.watching": { one: "{n} spectator is here", other: "{n} spectators are here" } };
  const withPlural = (route) =>
    route.fulfill({ body: `export const en = ${JSON.stringify(messages)};`, contentType: "text/javascript" });
  const url = await server.room();
  await pair(url);
  const first = await person(url, { prepare: (page) => page.route("**/locales/en.js", withPlural) });
  await sees(first, "1 spectator is here");
  await person(url);
  await sees(first, "2 spectators are here");
});
