import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { goBack, PHONE, play, press, sees } from "./support/browser.js";
import { reservePort, stopAfter, until } from "./support/processes.js";
import { scenario, scenarioWithBack } from "./support/suite.js";
import { launchWebKit } from "./support/webkit.js";

scenario("a game is played in real WebKit", async ({ t, server, person }) => {
  const webkit = await launchWebKit(t);
  await webkit.goto(`http://127.0.0.1:${server.port}/`);
  await webkit.click('//button[contains(., "Play a friend")]');
  await webkit.sees("Waiting for an opponent");
  const bo = await person(await webkit.evaluate("location.href"));
  for (const [mine, theirs] of [[0, 3], [1, 4], [2]]) {
    await webkit.click(`//*[@data-cell="${mine}" and @aria-disabled="false"]`);
    if (theirs) await play([bo], [theirs]);
  }
  await webkit.sees("You win!");
  const { width, height } = await webkit.evaluate("document.querySelector('.tray').getBoundingClientRect().toJSON()");
  assert.ok(width > 200 && Math.abs(width - height) < 2, `the board is ${width}×${height}`);
  await webkit.goto(await webkit.evaluate("document.querySelector('.actions a').href"));
  await webkit.sees("Exact");
});

/** Opens a page that may never get as far as having a main element. */
async function visit(person, server, prepare) {
  const page = await person(server.url);
  await prepare(page);
  await page.goto(await server.room());
  return page;
}

scenario("an old browser, and a page whose script did not come, say so in both languages", async ({ server, person }) => {
  const old = await visit(person, server, (page) => page.addInitScript("delete window.HTMLDialogElement"));
  await old.getByRole("heading", { name: "This browser is too old" }).waitFor();
  await old.getByRole("heading", { name: "浏览器版本过旧" }).waitFor();

  const cutOff = await visit(person, server, (page) => page.route("**/start.js", (route) => route.abort()));
  await cutOff.getByRole("heading", { name: /This did not load.*加载失败/ }).waitFor();
  await cutOff.unroute("**/start.js");
  await press(cutOff, "Try again · 重试");
  await sees(cutOff, "Waiting for an opponent");
});

scenario("a browser with no svh has a board on its side", async ({ server, person }) => {
  const withoutSVH = async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replaceAll("svh", "nosuchunit") });
  };
  const url = (await server.room({ opponent: "local" })).replace("tttd.local", "127.0.0.1");
  const page = await person(url, {
    ...PHONE,
    viewport: { width: 664, height: 390 },
    prepare: (page) => page.route("**/*.css", withoutSVH),
  });
  const { y, height } = await page.locator(".tray").boundingBox();
  assert.ok(height > 300 && y + height <= 390, `the board is ${height} px high, from ${y}`);
});

async function nginxThatHidesItsPort(t, server) {
  const [port, directory] = [await reservePort(t), mkdtempSync(join(tmpdir(), "tttd-nginx-"))];
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${directory};`);
  writeFileSync(
    join(directory, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {}
    http { access_log off; ${temporary.join(" ")} server { listen 127.0.0.1:${port}; location / {
      proxy_pass http://127.0.0.1:${server.port}; proxy_http_version 1.1;
      proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade; proxy_set_header Host $host;
    } } }`,
  );
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  stopAfter(t, spawn("nginx", ["-p", directory, "-c", "nginx.conf", "-e", "stderr"], { env, stdio: "ignore" }));
  t.after(() => rmSync(directory, { recursive: true }));
  await until(() => fetch(`http://127.0.0.1:${port}/healthz`));
  return `http://tttd.local:${port}/`;
}

scenario("behind a proxy that hides its port, the page says what to set, and that works", async ({ t, server, person }) => {
  const address = await nginxThatHidesItsPort(t, server);
  const page = await person(address);
  await sees(page, `start tttd with --public-url ${address}`);
  await server.kill();
  await server.restart("--public-url", address);
  await page.reload();
  await press(page, "Play on this device");
  await play([page], [4]);
});

scenario("the share sheet is offered where there is one", async ({ server, person }) => {
  const url = await server.room();
  const addSheet = (page) => page.addInitScript("navigator.share = async (data) => { globalThis.shared = data.url; }");
  const page = await person(url, { prepare: addSheet });
  await page.getByRole("button", { name: "Share" }).first().click();
  assert.equal(await page.evaluate("shared"), url);
});

scenarioWithBack("Back restores a page only in the tests that ask for it", async ({ server, person, backForwardCache }) => {
  const page = await person(`${server.url}/leaderboard`);
  await page.evaluate(() => (globalThis.survived = true));
  await page.goto(server.url);
  await goBack(page);
  await page.waitForFunction(() => location.pathname === "/leaderboard");
  assert.equal(await page.evaluate(() => globalThis.survived === true), backForwardCache);
});
