import assert from "node:assert/strict";
import { assertAccessible, NARROW, play, press, sees, showsBoard } from "./support/browser.js";
import { scenario } from "./support/suite.js";

scenario("a rated room changes its game and its opener once both agree", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room({ rated: true, clock: { initial_ms: 420_000, increment_ms: 0 } }), NARROW);
  await press(ana, "Change game");
  assert.equal(await ana.getByLabel("7 min").isChecked(), true);
  for (const choice of ["Misère", "No clock", "Your opponent"]) await ana.getByLabel(choice).check();
  await assertAccessible(ana);
  await press(ana, "Ask for this game");
  await sees(bo, "Ana asks for Misère · No clock, with X to open.");
  await press(bo, "Accept");
  await sees(bo, "Your turn");
  await sees(ana, "Three in a row loses");
  assert.equal(await ana.locator("ttt-clock").count(), 0);
});

scenario("the computer may open, gives hints, and changes its strength", async ({ server, person }) => {
  const page = await person(server.url);
  await page.getByText("Change the game").click();
  await page.getByLabel("Your opponent").check();
  await press(page, "Play the computer");
  await sees(page, "Your turn"); // the home page has a board too
  await page.locator('.cell[data-mark="O"]').waitFor();
  await press(page, "Hint");
  await sees(page, "Hint: row");
  await play([page], [await page.locator(".cell.hint").getAttribute("data-cell")]);
  assert.equal(await page.locator(".cell.hint").count(), 0);

  await press(page, "Change game");
  await page.getByLabel("Hard").check();
  await page.getByLabel("You", { exact: true }).check();
  await press(page, "Start");
  await sees(page, "Hard bot");
  await showsBoard(page, ".........");
  await sees(page, "Your turn");
});

scenario("a game is aborted before one's own first move, and counts for nothing", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room());
  await play([ana], [4]);
  assert.equal(await ana.getByRole("button", { name: "Abort" }).count(), 0);
  await press(bo, "Abort");
  await ana.getByRole("heading", { name: "Aborted" }).waitFor();
  await ana.getByRole("img", { name: "Score: O 0, X 0, draws 0" }).waitFor();
});

scenario("a replay is played on from any move, against the computer", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room({ first: "X" }));
  await play([ana, bo], [0, 3, 1, 4, 8, 5]);
  await ana.getByRole("link", { name: "Replay" }).click();
  await ana.getByRole("slider").fill("4");
  await press(ana, "Play from here");
  await sees(ana, "Your turn");
  await showsBoard(ana, "XX.OO....");
  assert.equal(await ana.getByRole("button", { name: "Take back" }).isDisabled(), true);
  await play([ana], [2]);
  await sees(ana, "You win!");
});
