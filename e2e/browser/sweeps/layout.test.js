import assert from "node:assert/strict";
import { assertAccessible, cell, PHONE, play, press, pressInMenu, sees, showsBoard } from "../support/browser.js";
import { scenario } from "../support/suite.js";

const SCREENS = [
  { width: 375, height: 553 },
  { width: 390, height: 664 },
  { width: 553, height: 375 },
  { width: 664, height: 390 },
];

/** On each screen, unscrolled, every part is whole and nothing lies over its corners. */
async function assertInSight(page, parts, screens = SCREENS) {
  const elements = await Promise.all(parts.map((part) => part.elementHandle()));
  const problemsOf = (elements) => {
    scrollTo(0, 0);
    return elements.flatMap((element) => {
      const { left, top, right, bottom, width } = element.getBoundingClientRect();
      if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight || width < 44) {
        return `${element.textContent} is at ${[left, top, right, bottom]}`;
      }
      return element.contains(document.elementFromPoint((left + right) / 2, bottom - 6))
        ? []
        : `${element.textContent} is covered`;
    });
  };
  for (const screen of screens.toReversed()) {
    await page.setViewportSize(screen);
    assert.deepEqual(await page.evaluate(problemsOf, elements), [], `at ${screen.width}×${screen.height}`);
  }
}

scenario("no game needs scrolling on a phone", async ({ server, person }) => {
  const bo = await person(server.url, { ...PHONE, viewport: SCREENS[0] });
  for (const [options, rule, opening, needsAim] of [
    [{ variant: "classic" }, "Three in a row wins", 4],
    [{ variant: "misere" }, "Three in a row loses", 4],
    [{ variant: "vanishing" }, "You keep three marks", 4],
    [{ variant: "ultimate" }, "sends your opponent", 40, true],
    [{ variant: "gomoku" }, "Five or more", 112, true],
    [{ variant: "custom", width: 3, height: 19, k: 5 }, "on a 3×19", 28, true],
    [{ variant: "custom", width: 5, height: 12, k: 4 }, "on a 5×12", 27, true],
  ]) {
    const url = await server.room({ ...options, rated: true, clock: { initial_ms: 600_000, increment_ms: 0 } });
    const ana = await server.join(url, "W".repeat(24));
    await bo.goto(url);
    await sees(bo, "’s turn");
    await ana.send({ type: "move", cell: opening });
    await sees(bo, "Your turn");
    const always = [bo.locator("ttt-board"), bo.locator("h1"), bo.locator(".seat.X")];
    const named = (name) => bo.locator("button", { hasText: name });
    await assertInSight(bo, [...always, bo.getByText(rule)]);
    if (needsAim) {
      await bo.locator(".cell.legal").last().tap();
      await assertInSight(bo, [...always, named("Play here")]);
    }
    await ana.send({ type: "chat", text: "a line that is far too long for the header of any phone" });
    await ana.send({ type: "offer", kind: "takeback" });
    // The panel ignores taps until it has settled.
    await bo.locator(".below:not([data-settling])", { hasText: "Accept" }).waitFor();
    const unread = named("1 new line of chat");
    await assertInSight(bo, [...always, bo.getByText("asks to take back"), named("Accept"), named("Decline"), unread]);
    await unread.tap();
    await unread.waitFor({ state: "detached" });
    await ana.send({ type: "resign" }); // or its clock would be on the next game's page
    await sees(bo, "You win!");
  }
});

scenario(
  "a new game comes into sight, and so do a dialog's warning and a finished game's buttons",
  async ({ server, person }) => {
    const url = await server.room({ rated: true });
    const ana = await person(url, { ...PHONE, viewport: SCREENS[0] });
    await pressInMenu(ana, "Change game");
    await ana.getByLabel("10 min").check();
    await press(ana, "Start");
    await sees(ana, "You changed the game");
    await ana.getByLabel("Say something").scrollIntoViewIfNeeded();
    const bo = await server.join(url, "Bo");
    await sees(ana, "Your turn");
    await ana.waitForFunction(() => scrollY === 0);

    await play([ana], [4]);
    await bo.send({ type: "move", cell: 0 });
    await sees(ana, "Your turn");
    await press(ana, "Resign");
    await bo.send({ type: "stand" });
    await ana.locator("dialog").waitFor({ state: "hidden" });
    await ana.locator(".below:not([data-settling])", { hasText: "Your rating" }).waitFor();
    await assertInSight(ana, [
      ana.locator(".tray"),
      ana.locator(".status").getByText("1662"),
      ana.getByRole("link", { name: "Replay" }),
    ]);

    const casual = await server.room();
    const opener = await server.join(casual, "Bo");
    await ana.goto(casual);
    await sees(ana, "Bo’s turn");
    await opener.send({ type: "move", cell: 4 });
    await sees(ana, "Your turn");
    await pressInMenu(ana, "Change game");
    const { y, height } = await ana.getByText("This ends the game that is being played.").boundingBox();
    assert.ok(y >= 0 && y + height <= SCREENS[0].height, `the warning is at ${y}`);
  },
);

scenario("a name in the headline gives way if it is long, and cannot reorder what is around it", async ({ server, person }) => {
  const url = await server.room();
  const ana = await server.join(url, "W".repeat(24));
  const bo = await person(url, PHONE);
  await sees(bo, "’s turn");
  const cutOff = await bo.locator("h1").evaluate((heading) => {
    const words = new Range();
    words.selectNode(heading.lastChild);
    return words.getBoundingClientRect().right - heading.getBoundingClientRect().right;
  });
  assert.ok(cutOff < 1, `${cutOff} px of the words are cut off`);

  // Unless it is isolated, this name's "!" leaves it and joins the English on its right.
  await ana.send({ type: "rename", name: "שלום!" });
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

scenario("on a big board a touch only aims, and makes the points around it big", async ({ server, person }) => {
  const page = await person(await server.room({ variant: "gomoku", opponent: "local" }), PHONE);
  await cell(page, 111).tap();
  assert.ok((await cell(page, 112).boundingBox()).width >= 44);
  await cell(page, 112).tap();
  await assertAccessible(page);
  await cell(page, 112).tap();
  await showsBoard(page, `${".".repeat(112)}O${".".repeat(112)}`);
  await cell(page, 0).tap();
  await page.locator("button", { hasText: "Play here" }).tap();
  await page.locator('[data-cell="0"][data-mark=X]').waitFor();
});

scenario("the front door and a replay's verdict need no scrolling on a small phone", async ({ server, person }) => {
  const url = await server.room({ variant: "gomoku" });
  const bo = await server.join(url, "Bo");
  const ana = await person(url, { ...PHONE, viewport: SCREENS[0], name: "Ana" });
  await sees(ana, "Bo’s turn");
  await bo.send({ type: "move", cell: 0 });
  await ana.goto(server.url);
  await sees(ana, "Against Bo");
  await assertInSight(ana, [ana.locator(".own"), ana.locator(".gallery"), ana.getByText("On this device")], [SCREENS[0]]);

  await ana.goto(url);
  await sees(ana, "Your turn");
  await bo.send({ type: "resign" });
  await ana.goto(`${server.url}/g/${(await server.api("GET", `rooms/${url.slice(-6)}`)).game_id}`);
  await ana.locator(".comment p").waitFor();
  await assertInSight(ana, [ana.locator(".tray"), ana.locator(".comment"), ana.locator(".stepper")]);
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
