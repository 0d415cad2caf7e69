import assert from "node:assert/strict";
import { play } from "../support/browser.js";
import { scenario } from "../support/suite.js";
import { launchWebKit } from "../support/webkit.js";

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
