import assert from "node:assert/strict";
import { cell, follow, PHONE, play, press, pressInMenu, sees, showsBoard, stopTime } from "./support/browser.js";
import { scenario } from "./support/suite.js";

scenario("two friends play over plain http, through a reload, a kill and the loss of a browser's storage", async (world) => {
  const { server, person } = world;
  const ana = await person(server.url, { name: "Ana" });
  assert.equal(await ana.evaluate(() => isSecureContext), false);
  await press(ana, "Play a friend");
  const copy = ana.getByRole("button", { name: "Copy" }).first();
  await copy.click();
  await sees(ana, "Copied");
  await ana.getByLabel("Say something").press("ControlOrMeta+v");
  const invite = await ana.getByLabel("Say something").inputValue();
  assert.equal(invite, ana.url());
  await ana.evaluate(() => Object.assign(document, { execCommand: () => false }).title);
  await copy.click();
  await sees(ana, "would not copy");

  const bo = await person(invite, { name: "Bo", ...PHONE });
  await play([ana, bo], [0, 3, 1]);
  await bo.reload();
  await showsBoard(bo, "OO.X.....");
  await server.kill();
  await sees(ana, "Connection lost");
  await server.restart();
  await play([bo], [4]);

  await ana.waitForFunction(() => localStorage.getItem("tttd.secretKept"));
  await ana.evaluate(() => localStorage.clear());
  await ana.goto(server.url);
  await ana.locator(".who", { hasText: "Ana" }).waitFor();
  await follow(ana, /Against Bo/);
  await play([ana], [2]);
  await sees(ana, "You win!");
});

scenario("a game is played by keyboard and spoken, and the focus is seen and never lost", async ({ server, person }) => {
  const url = await server.room();
  const ana = await person(url, { name: "Ana" });
  await sees(ana, "Waiting for an opponent");
  for (let tabs = 0; tabs < 5; tabs++) await ana.keyboard.press("Tab");
  assert.equal(await ana.locator(":focus").textContent(), "Copy");

  const bo = await person(url, { name: "Bo" });
  await sees(ana, "Your turn");
  await ana.locator(".logo").focus();
  for (let tabs = 0; !(await ana.evaluate(() => document.activeElement.dataset.cell)); tabs++) {
    assert.ok(tabs < 10, "the board is not in the tab order");
    await ana.keyboard.press("Tab");
  }
  for (const key of ["ArrowLeft", "ArrowDown", "ArrowRight", "Enter"]) await ana.keyboard.press(key);
  const { outlineColor, boxShadow } = await ana.locator(".cell.last").evaluate((cell) => {
    const { outlineColor, boxShadow } = getComputedStyle(cell);
    return { outlineColor, boxShadow };
  });
  assert.ok(!boxShadow.includes(outlineColor), `the focus and the last move are both ${outlineColor}`);
  await play([bo], [0]);
  await showsBoard(ana, "X...O....");
  assert.equal(await ana.locator("#voice").textContent(), "\u2068Bo\u2069 played row 1, column 1. Your turn");
  assert.equal(await ana.locator(":focus").getAttribute("aria-label"), "row 2, column 2, O");
  for (const key of ["End", "Space"]) await ana.keyboard.press(key);
  await showsBoard(bo, "X...OO...");

  await ana.getByRole("button", { name: "Resign" }).press("Enter");
  await ana.keyboard.press("Escape");
  assert.equal(await ana.locator(":focus").textContent(), "Resign");
  for (const key of ["Enter", "Tab", "Enter"]) await ana.keyboard.press(key);
  await ana.locator("h1:focus", { hasText: "wins" }).waitFor();
});

scenario("marks are animated unless motion is reduced, and sound can be muted", async ({ server, person }) => {
  const countNotes = () => {
    const { start } = OscillatorNode.prototype;
    globalThis.notes = 0;
    OscillatorNode.prototype.start = function (when) {
      globalThis.notes++;
      start.call(this, when);
    };
  };
  const page = await person(await server.room({ opponent: "local" }), {
    reducedMotion: "no-preference",
    prepare: (page) => page.addInitScript(countNotes),
  });
  const notesOf = async (index) => {
    const before = await page.evaluate("notes");
    await play([page], [index]);
    return (await page.evaluate("notes")) - before;
  };
  await press(page, "Mute sound");
  assert.equal(await notesOf(0), 0);
  await press(page, "Turn sound on");
  assert.equal(await notesOf(1), 1);

  const animation = () =>
    cell(page, 0)
      .locator("path")
      .evaluate((path) => getComputedStyle(path).animationName);
  assert.equal(await animation(), "draw");
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await animation(), "none");
});

scenario("the Enter that confirms IME input submits nothing", async ({ server, person }) => {
  const page = await person(await server.room());
  await pressInMenu(page, "Name and face");
  await page.evaluate(() => addEventListener("submit", () => Object.assign(globalThis, { submitted: true }), true));
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Input.imeSetComposition", { text: "li", selectionStart: 2, selectionEnd: 2 });
  await page.keyboard.press("Enter");
  await devtools.send("Input.insertText", { text: "李" });
  await devtools.send("Input.dispatchKeyEvent", { type: "keyDown", key: "Enter", windowsVirtualKeyCode: 229, text: "\r" });
  assert.equal(await page.evaluate(() => globalThis.submitted), undefined);

  await page.keyboard.press("Enter");
  await page.locator(".seat.O", { hasText: "李" }).waitFor();
});

scenario("a late tap acts on the game that it was meant for", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room(), { prepare: (page) => page.clock.install() });
  await play([ana, bo], [0, 3, 1, 4, 2]);
  const replay = ana.getByRole("link", { name: "Replay" });
  await replay.click({ trial: true });
  const [restartAt, replayAt] = [await ana.getByRole("button", { name: "Play again" }).boundingBox(), await replay.boundingBox()];
  // With her page's time stopped, Ana's taps come at once after the change, however slow the
  // machine is.
  await stopTime(ana);
  await ana.clock.runFor(1000); // so that the game's end has settled
  await press(bo, "Play again");
  await play([bo], [4]);
  await showsBoard(ana, "....X....");
  await ana.mouse.click(restartAt.x + 20, restartAt.y + 20);
  await ana.mouse.click(replayAt.x + 20, replayAt.y + 20);
  await ana.waitForURL(/\/g\//);
  await showsBoard(ana, "OOOXX....");
  await showsBoard(bo, "....X....");
});
