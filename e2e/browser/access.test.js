import assert from "node:assert/strict";
import { assertAccessible, cell, NARROW, play, press, sees, showsBoard } from "./support/browser.js";
import { scenario } from "./support/suite.js";

async function rename(page, name) {
  await press(page, "Change name");
  await page.getByRole("textbox", { name: "Your name" }).fill(name);
  await page.keyboard.press("Enter");
}

scenario("each screen passes axe and fits 320 px", async ({ server, person }) => {
  const ana = await person(server.url, { ...NARROW, name: "W".repeat(24) });
  await ana.getByText("Change the game").click();
  await ana.getByLabel("Custom").check();
  await assertAccessible(ana);
  await ana.getByLabel("Classic").check();
  await ana.getByLabel("10 min").check();
  await press(ana, "Play a friend");
  await sees(ana, "Waiting for an opponent");
  await assertAccessible(ana);

  const bo = await person(ana.url(), { name: "﷽".repeat(24) });
  await play([ana, bo], [0, 3, 1, 4]);
  await press(bo, "Offer draw");
  await sees(ana, "offers a draw");
  await assertAccessible(ana);
  await play([ana], [2]);
  await assertAccessible(ana);
  await assertAccessible(bo);
  await press(ana, "Change name");
  await assertAccessible(ana);
  await server.kill();
  await sees(bo, "Connection lost");
  await assertAccessible(bo);
});

scenario("a game is played by keyboard, and spoken", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room());
  await sees(ana, "Your turn");
  for (let tabs = 0; !(await ana.evaluate(() => document.activeElement.dataset.cell)); tabs++) {
    assert.ok(tabs < 10, "the board is not in the tab order");
    await ana.keyboard.press("Tab");
  }
  for (const key of ["ArrowLeft", "ArrowDown", "ArrowRight", "Enter"]) await ana.keyboard.press(key);
  await play([bo], [0]);
  await showsBoard(ana, "X...O....");
  assert.equal(await ana.locator("#voice").textContent(), "\u2068Bo\u2069 played row 1, column 1. Your turn");
  assert.equal(await ana.locator(":focus").getAttribute("aria-label"), "row 2, column 2, O");
  for (const key of ["End", "Space"]) await ana.keyboard.press(key);
  await showsBoard(bo, "X...OO...");
});

scenario("the language follows the browser, and can be switched", async ({ server, person }) => {
  const page = await person(server.url, { ...NARROW, locale: "zh-CN" });
  assert.match(await page.title(), /井字棋/);
  await press(page, "同屏对战");
  await play([page, page], [0, 1, 2, 4, 3, 5, 7, 6, 8]);
  await page.getByRole("heading", { name: "平局" }).waitFor();
  await assertAccessible(page);
  await press(page, "重新开始");
  await press(page, "English");
  await page.reload();
  await sees(page, "Restart");
  assert.equal(await page.locator("html").getAttribute("lang"), "en");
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
  const page = await person(await server.room({ opponent: "local" }), { prepare: (page) => page.addInitScript(countNotes) });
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

scenario("a name stays text, and cannot reorder what is around it", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room());
  await rename(ana, "bo");
  await sees(ana, "not like your opponent’s");
  await ana.keyboard.press("Escape");
  await rename(ana, "<img src=x>");
  await sees(bo, "<img src=x>’s turn");

  // Unless it is isolated, this name's "!" leaves it and joins the English on its right.
  await rename(ana, "שלום!");
  await sees(bo, "שלום!’s turn");
  const [first, bang, suffix] = await bo.locator("h1").evaluate((heading) => {
    const leftOf = (node, index) => {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + 1);
      return range.getBoundingClientRect().left;
    };
    const name = heading.querySelector("bdi").firstChild;
    return [leftOf(name, 0), leftOf(name, 4), leftOf(heading.lastChild, 0)];
  });
  assert.ok(bang < first && first < suffix, `their left edges are ${[bang, first, suffix]}, want them in that order`);
});

scenario("the Enter that confirms IME input submits nothing", async ({ server, person }) => {
  const page = await person(await server.room());
  await press(page, "Change name");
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
