import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { until } from "../support/processes.js";
import { HOST_TOKEN } from "../support/server.js";
import { assertAccessible, follow, PHONE, PROJECTOR, play, press, sees } from "./support/browser.js";
import { scenario } from "./support/suite.js";

/** Whoever opens wins. It returns them. */
async function playOneGame(phones) {
  const mayMove = (phone) => phone.locator("[data-playable]:not(:has([data-mark]))").count();
  const opener = await until(async () => ((await mayMove(phones[0])) ? phones[0] : (await mayMove(phones[1])) && phones[1]));
  await play([opener, phones.find((phone) => phone !== opener)], [0, 3, 1, 4, 2]);
  return opener;
}

scenario("an evening with two teams is run from the remote alone, through a kill", async ({ server, person }) => {
  const host = await person(`${server.url}/host#${HOST_TOKEN}`, PHONE);
  await press(host, "Use my phone as the remote");
  await host.waitForFunction(() => document.querySelector("img.secret")?.naturalWidth > 0);
  await press(host, "Close");
  await follow(host, "Start an evening");
  await host.getByLabel("2 teams").check();
  await assertAccessible(host);
  await press(host, "Open the doors");
  const wall = await person(`${server.url}/wall`, PROJECTOR);
  const code = await wall.locator(".joining .code").textContent();
  const phones = [];
  for (const name of ["Ana", "Bo"]) {
    phones.push(await person(`${server.url}/t/${code}`, { ...PHONE, name }));
    await press(phones.at(-1), "Enter");
    await sees(phones.at(-1), name === "Ana" ? "Your team: Purple" : "Your team: Blue");
  }
  await sees(wall, "Tonight’s games");
  await host.getByRole("button", { name: "Next: warm up" }).dblclick();
  await sees(host, "Start the arena");
  await assertAccessible(host);

  await server.kill();
  await sees(host, "Connection lost");
  await server.restart();
  await press(phones[0], "Warm up against a bot");
  await play([phones[0]], [4]);
  await press(host, "Announce");
  await host.locator("dialog input").fill("Good luck!");
  await press(host, "Show it");
  for (const page of [wall, phones[1]]) await sees(page, "Good luck!");
  await press(host, "Start the arena");
  await wall.locator(".countdown[data-start]").waitFor();
  for (const phone of phones) await sees(phone, "Classic · Three in a row wins");

  await press(host, "End the arena now");
  await press(host, "End now");
  const winner = await playOneGame(phones);
  const [name, team] = winner === phones[0] ? ["Ana", "Purple"] : ["Bo", "Blue"];
  await press(host, "Skip the play-off");
  await sees(host, "cannot be undone");
  await press(host, "Yes, go on");
  await sees(wall, new RegExp(`Winning team: .?${team}`));
  await sees(wall, new RegExp(`${name}.? is the champion`));

  await press(host, "Everyone against the champion");
  for (const phone of phones) await sees(phone, "The crowd");
  await press(host, "End the evening");
  await press(host, "Yes, go on");
  const other = phones.find((phone) => phone !== winner);
  await sees(other, "Second place");
  assert.doesNotMatch(await other.locator(".keepsake").textContent(), /Place/);
  await other.getByLabel("Show my place").check();
  await sees(other, "Place 2 of 2");
  await assertAccessible(other);
  await sees(winner, "The champion!");
  const [download] = await Promise.all([winner.waitForEvent("download"), press(winner, "Save the picture")]);
  assert.equal((await readFile(await download.path())).readUInt32BE(16), 1080, "the picture's width");

  await press(host, "Downloads");
  await follow(host, "One page to print");
  await sees(host, "Winning team");
  await assertAccessible(host);
});
