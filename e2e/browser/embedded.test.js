// The pages where they are not a tab of their own: in another site's frame, and on a Home Screen.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { follow, press, sees } from "./support/browser.js";
import { scenario } from "./support/suite.js";

scenario("in a frame, the logo and the replay open a new tab, and the game stays", async ({ t, server, person }) => {
  const room = await server.room({ opponent: "local", moves: [0, 3, 1, 4] });
  const site = createServer((_, response) =>
    response.setHeader("Content-Type", "text/html").end(`<main><iframe src="${room}" width="500" height="700"></iframe></main>`),
  );
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close().closeAllConnections());
  const origin = `http://127.0.0.1:${site.address().port}`;
  await server.kill();
  await server.restart("--allow-origin", origin);

  const page = await person(origin);
  const frame = page.frameLocator("iframe");
  await frame.locator('[data-cell="2"]').click();
  for (const [link, shown] of [
    ["tttd", "Pick a game"],
    ["Replay", "Play from here"],
  ]) {
    const [tab] = await Promise.all([page.context().waitForEvent("page"), follow(frame, link)]);
    await sees(tab, shown);
    await frame.locator("ttt-board").waitFor();
  }
});

/** Stands in for Safari in a Home Screen app, which shares only just after a tap. */
function asHomeScreenApp() {
  globalThis.shared = [];
  globalThis.tapHasExpired = true;
  async function share({ files: [file] }) {
    if (globalThis.tapHasExpired) throw new DOMException("", "NotAllowedError");
    globalThis.shared.push(`${file.name} ${await file.text()}`);
  }
  Object.assign(navigator, { standalone: true, canShare: () => true, share });
}

scenario("in an iPhone's Home Screen app, a download goes to the share sheet", async ({ server, person }) => {
  await server.ratedGame();
  const downloads = [];
  const prepare = (page) => page.on("download", (download) => downloads.push(download)).addInitScript(asHomeScreenApp);
  const page = await person(`${server.url}/leaderboard`, { prepare });
  await follow(page, "CSV");
  await sees(page, "leaderboard-classic.csv");
  await page.evaluate("tapHasExpired = false");
  await press(page, "Save");
  await page.locator("dialog[open]").waitFor({ state: "detached" });
  await follow(page, "CSV");
  await page.waitForFunction(() => globalThis.shared.length === 2);
  for (const file of await page.evaluate("shared")) assert.match(file, /^leaderboard-classic\.csv .*rank/s);
  assert.deepEqual(downloads, []);
});
