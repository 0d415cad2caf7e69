import assert from "node:assert/strict";
import { assertAccessible, cell, PHONE, play, press, sees, showsBoard } from "./support/browser.js";
import { scenario } from "./support/suite.js";

for (const [variant, rule, needsAim] of [
  ["Classic", "Three in a row wins", false],
  ["Misère", "Three in a row loses", false],
  ["Vanishing", "You keep three marks", false],
  ["Ultimate", "sends your opponent", true],
  ["Gomoku", "Five or more", true],
  ["Custom", "4 or more in a row wins, on a 7×7", false],
]) {
  scenario(`${variant} is played to its end against a bot, by thumb`, async ({ server, person }) => {
    const page = await person(server.url, PHONE);
    await page.getByText("Change the game").tap();
    await page.getByLabel(variant).check();
    await press(page, "Play the computer");
    await sees(page, "Your turn");
    await sees(page, rule);
    const open = page.locator('.cell[aria-disabled="false"]').first();
    const over = page.locator("ttt-board[data-status=finished]");
    for (let moves = 0; !(await over.count()); moves++) {
      if (moves === 2) await assertAccessible(page);
      const target = cell(page, await open.getAttribute("data-cell"));
      await target.tap();
      if (needsAim) await page.getByRole("button", { name: "Play here" }).tap();
      await target.and(page.locator("[data-mark]")).waitFor();
      await open.or(over).first().waitFor();
    }
    await page.getByRole("heading", { name: /wins?|Draw/ }).waitFor();
    await assertAccessible(page);
  });
}

scenario("on a big board a touch only aims, and the aim can be nudged", async ({ server, person }) => {
  const page = await person(await server.room({ variant: "gomoku", opponent: "local" }), PHONE);
  await cell(page, 100).tap();
  await cell(page, 111).tap();
  await page.getByRole("button", { name: "Aim right" }).tap();
  await assertAccessible(page);
  await cell(page, 112).tap();
  await showsBoard(page, `${".".repeat(112)}O${".".repeat(112)}`);
});

scenario("vanishing fades the next mark to go, and ultimate shows its boards", async ({ server, person }) => {
  const page = await person(await server.room({ variant: "vanishing", opponent: "local" }));
  await play([page, page], [0, 3, 1, 4, 8, 6]);
  assert.equal(await page.locator(".fading").getAttribute("aria-label"), "row 1, column 1, O, vanishes next");

  await page.goto(await server.room({ variant: "ultimate", opponent: "local" }));
  await play([page, page], [1, 3, 2, 6, 0]);
  const states = await page.locator(".small-boards > div").evaluateAll((boards) => boards.map((board) => board.dataset.state));
  assert.deepEqual(states, ["O", ...Array(8).fill("playable")]);
});

scenario("the clock is the server's, on a device that is five minutes off", async ({ server, pair }) => {
  const prepare = (page) => page.clock.setSystemTime(Date.now() + 300_000);
  const [ana, bo] = await pair(await server.room({ clock: { initial_ms: 3_000_000, increment_ms: 0 } }), { prepare });
  await play([ana], [4]);
  await bo.locator(".seat.X ttt-clock", { hasText: /^49:/ }).waitFor();
  assert.equal(await bo.locator(".seat.O ttt-clock").textContent(), "50:00");

  const [quick, slow] = await pair(await server.room({ clock: { initial_ms: 500, increment_ms: 0 } }));
  await play([quick], [4]);
  await sees(slow, "Bo ran out of time");
});

scenario("offers are answered on the page, and the game is replayed with its analysis", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room({ rated: true }));
  await play([ana, bo], [4, 0]);
  await press(bo, "Take back");
  await press(ana, "Accept");
  await play([bo, ana], [1, 0]);
  await press(ana, "Restart");
  await press(bo, "Decline");
  await press(bo, "Resign");
  await press(bo, "Resign");
  await sees(ana, "Bo resigned");

  const busy = { status: 429, json: { code: "rate_limited", message: "busy", retry_ms: 50 } };
  await ana.route("**/analysis", (route) => route.fulfill(busy), { times: 12 }); // more than the page's slow refresh would outlast
  await ana.getByText("Earlier games").click();
  await ana.getByRole("link", { name: /Game 1/ }).click();
  await sees(ana, "Exact");
  await showsBoard(ana, "OX..O....");
  await ana.keyboard.press("ArrowLeft");
  await sees(ana, "This move turned a draw into a loss. Better was row 1, column 1.");
  assert.equal(await ana.locator(".hint").getAttribute("data-cell"), "0");
  await assertAccessible(ana);
  await ana.getByRole("slider").fill("0");
  await showsBoard(ana, ".........");
  await press(ana, "Next move");
  await showsBoard(ana, "....O....");
});
