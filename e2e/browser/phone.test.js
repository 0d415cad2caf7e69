import assert from "node:assert/strict";
import { PHONE, play, press, sees } from "./support/browser.js";
import { scenario } from "./support/suite.js";

const SCREENS = [
  { width: 375, height: 553 },
  { width: 390, height: 664 },
  { width: 553, height: 375 },
  { width: 664, height: 390 },
];

/** On each screen, unscrolled, every part is whole and nothing lies over its corners. */
async function assertInSight(page, parts) {
  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    await page.evaluate(() => scrollTo(0, 0));
    for (const part of parts) {
      const problem = await part.evaluate((element) => {
        const { left, top, right, bottom, width } = element.getBoundingClientRect();
        if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight || width < 44)
          return `it is at ${[left, top, right, bottom]}`;
        return element.contains(document.elementFromPoint((left + right) / 2, bottom - 6)) ? "" : "it is covered";
      });
      assert.equal(problem, "", `${part} at ${screen.width}×${screen.height}`);
    }
  }
  await page.setViewportSize(SCREENS[0]);
}

for (const [options, rule, opening, needsAim] of [
  [{ variant: "classic" }, "Three in a row wins", 4],
  [{ variant: "misere" }, "Three in a row loses", 4],
  [{ variant: "vanishing" }, "You keep three marks", 4],
  [{ variant: "ultimate" }, "sends your opponent", 40, true],
  [{ variant: "gomoku" }, "Five or more", 112, true],
  [{ variant: "custom", width: 3, height: 19, k: 5 }, "on a 3×19", 28, true],
  [{ variant: "custom", width: 5, height: 12, k: 4 }, "on a 5×12", 27, true],
]) {
  scenario(`${Object.values(options).join(" ")} needs no scrolling on a phone`, async ({ server, person }) => {
    const url = await server.room({ ...options, rated: true, clock: { initial_ms: 600_000, increment_ms: 0 } });
    const ana = await person(url, { name: "W".repeat(24), reducedMotion: "reduce" });
    await sees(ana, "Waiting for an opponent");
    const bo = await person(url, { ...PHONE, viewport: SCREENS[0], reducedMotion: "reduce" });
    await play([ana], [opening]);
    await sees(bo, "Your turn");
    const always = [bo.locator(".tray"), bo.locator("h1"), bo.locator(".seat.X")];
    const named = (name) => bo.getByRole("button", { name });
    await assertInSight(bo, [...always, bo.getByText(rule)]);
    if (needsAim) {
      await bo.locator(".cell.legal").last().tap();
      await assertInSight(bo, [...always, named("Play here")]);
    }
    await ana.getByLabel("Say something").fill("a line that is far too long for the header of any phone");
    await press(ana, "Send");
    await press(ana, "Take back");
    await bo.locator(".below:not([data-settling])", { hasText: "Accept" }).waitFor(); // until then it ignores taps
    await assertInSight(bo, [
      ...always,
      bo.getByText("asks to take back"),
      named("Accept"),
      named("Decline"),
      named("1 new line of chat"),
    ]);
    await named("1 new line of chat").tap();
    await named("1 new line of chat").waitFor({ state: "detached" });
  });
}

scenario("a new game comes into sight, and a finished one keeps its buttons there", async ({ server, person }) => {
  const url = await server.room({ rated: true });
  const ana = await person(url, { ...PHONE, viewport: SCREENS[0], reducedMotion: "reduce" });
  await press(ana, "Change game");
  await ana.getByLabel("10 min").check();
  await press(ana, "Start");
  await sees(ana, "You changed the game");
  await ana.getByLabel("Say something").scrollIntoViewIfNeeded();
  const bo = await person(url);
  await sees(ana, "Your turn");
  await ana.waitForFunction(() => scrollY === 0);

  await play([ana, bo], [4, 0]);
  await press(ana, "Resign");
  await press(bo, "Leave seat");
  await press(bo, "Leave seat");
  await ana.locator("dialog").waitFor({ state: "hidden" });
  await ana.locator(".below:not([data-settling])", { hasText: "Your rating" }).waitFor();
  await assertInSight(ana, [
    ana.locator(".tray"),
    ana.locator(".status").getByText("1662"),
    ana.getByRole("link", { name: "Replay" }),
  ]);
});

scenario("a long name gives way in the headline, and the rest stays", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room(), PHONE);
  await press(ana, "Change name");
  await ana.getByRole("textbox", { name: "Your name" }).fill("W".repeat(24));
  await press(ana, "Save");
  await play([ana, bo], [0, 3, 1, 4, 2]);
  await bo.getByRole("heading", { name: `${"W".repeat(24)} wins` }).waitFor();
  const cutOff = await bo.locator("h1").evaluate((heading) => {
    const words = new Range();
    words.selectNode(heading.lastChild);
    return words.getBoundingClientRect().right - heading.getBoundingClientRect().right;
  });
  assert.ok(cutOff < 1, `${cutOff} px of "wins" are cut off`);
});
