import assert from "node:assert/strict";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
export const NARROW = { ...PHONE, viewport: { width: 320, height: 568 } };
export const PROJECTOR = { viewport: { width: 1280, height: 720 } };

/**
 * The full browser has notifications and the back/forward cache, which Playwright would turn off.
 * The other tests use the headless shell if it is installed, as it takes little more than half the
 * CPU.
 */
export function launch({ full = false } = {}) {
  const { CHROMIUM, CHROMIUM_SHELL } = process.env;
  assert.ok(CHROMIUM, "CHROMIUM must name a browser; make test sets it");
  return chromium.launch({
    executablePath: full ? CHROMIUM : CHROMIUM_SHELL || CHROMIUM,
    ignoreDefaultArgs: full ? ["--disable-back-forward-cache"] : [],
    args: ["--host-resolver-rules=MAP *.local 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-quic"],
  });
}

export const sees = (page, text) =>
  page.locator("main, [role=main], .banner, .toast, dialog[open]").getByText(text).first().waitFor();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).last().click();
export async function pressInMenu(page, name) {
  await press(page, "More");
  await press(page.locator("dialog[open] .menu"), name);
}
export const follow = (page, name) => page.getByRole("link", { name }).first().click();
export const cell = (page, index) => page.locator(`[data-cell="${index}"]`);

/** Makes the moves in turn, and waits for the server to confirm each. */
export async function play([first, second], cells) {
  for (const [ply, index] of cells.entries()) {
    const page = ply % 2 ? second : first;
    await cell(page, index).click();
    await page.locator(`[data-cell="${index}"][data-mark]`).waitFor();
  }
}

export const showsBoard = (page, board) =>
  page.waitForFunction(
    (board) => [...document.querySelectorAll("[data-cell]")].map((cell) => cell.dataset.mark ?? ".").join("") === board,
    board,
  );

/** Checks with axe-core in both themes, and that nothing scrolls sideways. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  for (const [colorScheme, runOnly] of [["dark", ["color-contrast"]], ["light"]]) {
    await page.emulateMedia({ colorScheme });
    // To preload, axe would inline the style sheets, which the security policy forbids.
    const options = { preload: false, resultTypes: ["violations"], ...(runOnly && { runOnly }) };
    const violations = await page.evaluate(async (options) => (await globalThis.axe.run(options)).violations, options);
    assert.deepEqual(
      violations.flatMap(({ id, nodes }) => nodes.map((node) => `${colorScheme} ${id}: ${node.html} ${node.failureSummary}`)),
      [],
    );
  }
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
}

/** Playwright's own goBack waits for a load event, which a page from the cache does not have. */
export const goBack = (page) => page.evaluate(() => void setTimeout(() => history.back()));

/**
 * Stops the timers of a page whose clock is installed. Time is fixed first, as the clock cannot
 * pause at a moment that has gone by.
 */
export async function stopTime(page) {
  const now = await page.evaluate(() => Date.now());
  await page.clock.setFixedTime(now);
  await page.clock.pauseAt(now);
}
