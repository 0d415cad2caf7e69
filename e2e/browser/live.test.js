// Pages follow the server, and get only what they show.

import assert from "node:assert/strict";
import { assertAccessible, PHONE, play, press, sees } from "./support/browser.js";
import { HOST_TOKEN } from "./support/server.js";
import { scenario } from "./support/suite.js";

const rowNames = (page) => page.locator("tbody tr td:nth-child(2)").allTextContents();
const standingsPager = (page) => page.getByRole("group", { name: "Page of the standings" });
const showsPage = async (page, range) => {
  await standingsPager(page).locator("option:checked", { hasText: range }).waitFor({ state: "attached" });
  await page.locator("[aria-busy=true]").waitFor({ state: "detached" });
};

scenario("a long table is turned by keyboard, shows everyone once, and keeps its page", async ({ server, person }) => {
  const code = await server.tournament({ format: "swiss" }, 40);
  await server.api("POST", `tournaments/${code}/start`);
  const phone = await person(`${server.url}/t/${code}`, PHONE);

  const names = [];
  for (const range of ["1–16 of 40", "17–32 of 40", "33–40 of 40"]) {
    await showsPage(phone, range);
    names.push(...(await rowNames(phone)));
    await standingsPager(phone).getByRole("button", { name: "Next" }).focus();
    await phone.keyboard.press("Enter");
  }
  assert.equal(new Set(names).size, 40);
  assert.equal(names.length, 40);
  await assertAccessible(phone);

  await phone.reload();
  await showsPage(phone, "33–40 of 40");
  await phone.locator("a.match").first().click();
  await phone.locator("ttt-board").waitFor();
  await phone.goBack();
  await showsPage(phone, "33–40 of 40");
  assert.deepEqual(await rowNames(phone), names.slice(32));
});

/** A clock that races ahead outruns a real pong. The page would then reconnect, and rightly read again. */
function answerPingsAtOnce() {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (data) {
    if (JSON.parse(data).type !== "ping") return send.call(this, data);
    queueMicrotask(() => this.dispatchEvent(new MessageEvent("message", { data: '{"type":"pong"}' })));
  };
}

scenario("no page asks the server for anything while nothing happens", async ({ server, person }) => {
  const code = await server.tournament({}, 4);
  const prepare = (page) => Promise.all([page.clock.install(), page.addInitScript(answerPingsAtOnce)]);
  const seeker = await person(server.url, { prepare });
  await press(seeker, "Quick match");
  const pages = [
    [seeker, "Looking for an opponent"],
    [await person(server.url, { prepare }), "is waiting"],
    [await person(`${server.url}/t/${code}`, { prepare }), "Player 4"],
    [await person(`${server.url}/wall`, { prepare }), "Player 4"],
    [await person(`${server.url}/host#${HOST_TOKEN}`, { prepare }), "Close room"],
  ];
  for (const [page, text] of pages) {
    await sees(page, text);
    await page.waitForLoadState("networkidle");
    await page.clock.runFor(1000); // what the first frame set off
    await page.evaluate(() => {
      globalThis.fetched = [];
      globalThis.fetch = (url) => new Promise(() => globalThis.fetched.push(String(url)));
    });
    await page.clock.runFor(15_000);
    assert.deepEqual(await page.evaluate(() => globalThis.fetched), [], page.url());
  }
});

scenario("the host's page follows rooms and tournaments as they come and go", async ({ server, person }) => {
  const host = await person(`${server.url}/host#${HOST_TOKEN}`);
  await host.getByLabel("Allow chat").waitFor();
  await person(await server.room(), { name: "Ana" });
  await sees(host, "Ana");
  const code = await server.tournament({ name: "Friday cup" }, 0);
  await sees(host, "Friday cup");
  await server.api("DELETE", `tournaments/${code}`);
  await host.getByRole("link", { name: "Friday cup" }).waitFor({ state: "detached" });
});

scenario("somebody who reloads while they wait for a quick match is still found", async ({ server, person }) => {
  const ana = await person(server.url, { name: "Ana" });
  await press(ana, "Quick match");
  await sees(ana, "Looking for an opponent");
  await ana.reload();
  await sees(ana, "Looking for an opponent");
  const bo = await person(server.url, { name: "Bo" });
  await press(bo, "Quick match");
  await sees(ana, "Bo");
  await play([ana, bo], [4, 0]);
});

scenario("a partner who never comes is given up, and the next one is found", async ({ server, person }) => {
  const ana = await person(server.url, { name: "Ana" });
  await press(ana, "Quick match");
  await sees(ana, "Looking for an opponent");
  const { room } = await server.api("POST", "match", { listed: true }, "somebody-who-never-comes");
  assert.match(ana.url(), new RegExp(room));

  const bo = await person(server.url, { name: "Bo" });
  await press(bo, "Quick match");
  for (const page of [ana, bo]) await page.locator("ttt-board[data-status=playing]").waitFor();
  assert.equal(new URL(ana.url()).pathname, new URL(bo.url()).pathname);
});
