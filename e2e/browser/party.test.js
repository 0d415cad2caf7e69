import assert from "node:assert/strict";
import { playByItself } from "./support/autoplay.js";
import { assertAccessible, NARROW, PHONE, play, press, sees } from "./support/browser.js";
import { HOST_TOKEN } from "./support/server.js";
import { scenario } from "./support/suite.js";

const PROJECTOR = { viewport: { width: 1920, height: 1080 }, reducedMotion: "reduce" };

scenario(
  "five play a knockout to a champion, with the wall open and the server killed on the way",
  async ({ server, person }) => {
    const wall = await person(`${server.url}/wall`, PROJECTOR);
    const { tournament } = await server.api("POST", "tournaments", { name: "Friday cup", pause_ms: 500 });
    const host = await person(`${server.url}/host#${HOST_TOKEN}`);
    await host.getByRole("link", { name: /Friday cup/ }).click();

    const phones = [];
    for (const name of ["Ana", "Bo", "Cy", "Di", "李雷"]) {
      const phone = await person(server.url, {
        ...PHONE,
        reducedMotion: "reduce",
        prepare: (page) => page.addInitScript(playByItself),
      });
      await phone
        .getByRole("link", { name: /Friday cup/ })
        .first()
        .click();
      await phone.getByLabel("Your name").fill(name);
      await press(phone, "Enter");
      await sees(phone, `You are entered as ${name}`);
      phones.push(phone);
    }
    await sees(wall, "李雷");
    await press(host, "Start the tournament");
    await wall.locator(".game [data-mark]").first().waitFor();

    await server.kill();
    await sees(wall, "Connection lost");
    await server.restart();
    await wall.locator(".cheer").first().waitFor({ timeout: 120_000 });
    await wall.locator(".champion", { hasText: "Ana" }).waitFor({ timeout: 120_000 });
    for (const phone of phones) await sees(phone, "Ana is the champion");
    for (const page of [wall, host, phones[0]]) await assertAccessible(page);
    const { matches } = await server.api("GET", `tournaments/${tournament}`);
    assert.equal(matches.filter((match) => match.room).length, 4);

    await phones[0].goto(`${server.url}/leaderboard`);
    await phones[0].getByRole("link", { name: "Ana" }).waitFor();
    await assertAccessible(phones[0]);
    await phones[0].getByRole("link", { name: "Ana" }).click();
    await sees(phones[0], "Ana wins");
    await assertAccessible(phones[0]);
  },
);

scenario(
  "a tournament is set up on the page, the wall calls its players, and one moves to a new phone",
  async ({ server, person }) => {
    const organiser = await person(server.url, NARROW);
    await organiser.getByRole("link", { name: "Start a tournament" }).click();
    await organiser.getByLabel("Swiss").check();
    await assertAccessible(organiser);
    await press(organiser, "Open for entries");
    await sees(organiser, "Nobody has entered yet");
    const code = organiser.url().slice(-6);
    for (const name of ["Ana", "Bo"]) await server.api("POST", `tournaments/${code}/players`, { name }, name.padEnd(22, "-"));
    await press(organiser, "Start the tournament");
    const wall = await person(`${server.url}/wall`, PROJECTOR);
    await wall.locator(".calls", { hasText: "Bo" }).waitFor();
    await assertAccessible(wall);

    await organiser.locator("summary", { hasText: "Entrants" }).click();
    await assertAccessible(organiser);
    await organiser
      .locator("li", { hasText: /^Ana\s*Manage/ })
      .getByRole("button")
      .click();
    await press(organiser, "Move to a new device");
    const phone = await person(organiser.url());
    await press(phone, "I entered on another device");
    await phone.locator("dialog input").fill(await organiser.locator("dialog .code").textContent());
    await press(phone, "Join");
    await phone.locator(".seat", { hasText: /Ana\s*You/ }).waitFor();
  },
);

scenario("the wall moves on to another game by itself", async ({ server, person }) => {
  const rooms = [];
  for (let n = 0; n < 7; n++) {
    rooms.push(await person(await server.room({ opponent: "local", listed: true })));
    await sees(rooms[n], "turn");
  }
  const wall = await person(`${server.url}/wall`, PROJECTOR);
  const boardOf = (page) => wall.locator(`.game[data-room="${page.url().slice(-6)}"]`);
  await boardOf(rooms[6]).waitFor();
  assert.equal(await wall.locator(".game").count(), 6);
  assert.equal(await boardOf(rooms[0]).count(), 0);
  await play([rooms[6], rooms[6]], [0, 3, 1, 4, 2]);
  await boardOf(rooms[6]).getByText("wins").waitFor();
  await boardOf(rooms[6]).waitFor({ state: "detached" });
  await boardOf(rooms[0]).waitFor();
});

scenario("quick match pairs two people, and offers a bot to somebody left alone", async ({ server, person }) => {
  const [ana, bo, cy] = [
    await person(server.url, { name: "Ana" }),
    await person(server.url, { name: "Bo" }),
    await person(server.url),
  ];
  await press(ana, "Quick match");
  await sees(cy, "Ana is waiting");
  await press(bo, "Quick match");
  await play([ana, bo], [4, 0]);
  await sees(cy, "Ana v Bo");
  await assertAccessible(cy);

  await press(cy, "Quick match");
  await sees(cy, "Looking for an opponent");
  await press(cy, "Easy");
  await sees(cy, "Easy bot");
});

scenario("people chat and react, can mute it, and the host can step in", async ({ server, pair, person }) => {
  const url = await server.room();
  const [ana, bo] = await pair(url);
  await ana.getByLabel("Say something").fill("<b>good luck</b>");
  await press(ana, "Send");
  const viewer = await person(url, { name: "Vi" });
  await sees(viewer, "<b>good luck</b>");
  await press(bo, "Mute chat");
  await press(viewer, "🔥");
  await ana.locator(".reactions", { hasText: "🔥" }).waitFor({ state: "attached" });
  assert.equal(await bo.getByText(/🔥|good luck/).count(), 0);

  await viewer.goto(`${server.url}/host`);
  await sees(viewer, "This page is for the host");
  const host = await person(`${server.url}/host#${HOST_TOKEN}`, NARROW);
  // The box shows the server's value, so it may be ticked again until the answer comes.
  await host.getByRole("checkbox", { name: "Allow chat", checked: true }).click();
  assert.equal(new URL(host.url()).hash, "");
  await assertAccessible(host);
  await ana.getByLabel("Say something").waitFor({ state: "detached" });
  await sees(ana, "The host has turned chat off");
  await host.getByRole("checkbox", { name: "Allow chat", checked: false }).click();
  await ana.getByLabel("Say something").waitFor();
  await press(host, "Ana");
  await press(host, "Remove");
  await press(host, "Remove");
  await sees(ana, "The host has removed you");
  await press(host, "Close room");
  await press(host, "Close room");
  await sees(bo, "This room has been closed");
});

scenario("a host who changes their mind before the answer comes asks for what the box shows", async ({ server, person }) => {
  const host = await person(`${server.url}/host#${HOST_TOKEN}`);
  const asked = await host.getByLabel("Allow chat").evaluate((box) => {
    const bodies = [];
    globalThis.fetch = (_, { body }) => new Promise(() => bodies.push(JSON.parse(body)));
    box.click();
    box.click();
    return bodies;
  });
  assert.deepEqual(asked, [{ chat: false }, { chat: true }]);
});
