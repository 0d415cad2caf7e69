import assert from "node:assert/strict";
import { cell, play, sees, showsBoard, stopTime } from "./support/browser.js";
import { unreliableNetwork } from "./support/server.js";
import { scenario } from "./support/suite.js";

const wake = (page) => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));

scenario("with the server killed the page says so, takes no clicks, and carries on after", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room());
  await play([ana, bo], [4, 0]);
  await server.kill();
  await sees(ana, "Connection lost");
  await cell(ana, 8).click({ force: true });
  assert.equal(await ana.locator(".cell .mark").count(), 2);

  await server.restart();
  await play([ana, bo], [2, 6]);
  await showsBoard(ana, "X.O.O.X..");
});

scenario("a phone that wakes does not wait out its backoff", async ({ t, server, person }) => {
  const network = await unreliableNetwork(t, server);
  const url = await server.room();
  const phone = await person(network.via(url), { prepare: (page) => page.clock.install() });
  await sees(phone, "You play O");
  const bo = await person(url);
  await play([phone], [4]);

  // With its timers stopped, only the wake-up can bring the page back.
  await stopTime(phone);
  network.down();
  await sees(bo, "Offline");
  await sees(phone, "Connection lost");
  await play([bo], [0]);
  network.up();
  await wake(phone);
  await sees(phone, "Your turn");
  assert.equal(await cell(phone, 0).getAttribute("data-mark"), "X");
});

scenario("a tap on a socket that only looks open is drawn at once, and is not lost", async ({ t, server, person }) => {
  const network = await unreliableNetwork(t, server);
  const url = await server.room();
  const phone = await person(network.via(url));
  await sees(phone, "You play O");
  const bo = await person(url);
  await sees(phone, "Your turn");

  network.hang();
  await cell(phone, 4).click();
  assert.equal(await phone.locator(".cell.pending .mark").count(), 1);
  await wake(phone);
  await showsBoard(bo, "....O....");
});
