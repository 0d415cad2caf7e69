// The scenes of somebody who plays alone, and comes back.

import { localDate, solutionOf } from "../../support/puzzles.js";

const finds = (page, selector) => page.locator(selector).first().waitFor({ state: "attached" });

async function move(page, cell) {
  await finds(page, "[data-playable]");
  await page.locator(`[data-cell="${cell}"]`).press("Enter");
}

/** Returns the date of the latest puzzle in a variant. */
async function latestIn(server, variant) {
  for (let days = 0; ; days--)
    if ((await server.api("GET", `puzzles/daily?date=${localDate(days)}`)).variant === variant) return localDate(days);
}

export async function alone({ server, person, press, shoot }) {
  const page = await person(server.url);
  for (const variant of ["vanishing", "ultimate", "gomoku"]) {
    await page.goto(`${server.url}/puzzle?date=${await latestIn(server, variant)}`);
    await finds(page, "[data-playable]");
    await shoot(`puzzle-${variant}`, page);
  }
  const { wrong } = await solutionOf(server, await latestIn(server, "gomoku"));
  await page.setViewportSize({ width: 390, height: 664 });
  await page.locator(`[data-cell="${wrong}"]`).tap();
  await shoot("puzzle-aimed", page);
  await press(page, "board.confirm");
  await press(page, "action.hint");
  await finds(page, ".cell.hint");
  await shoot("puzzle-hint", page);

  await page.goto(`${server.url}/puzzle`);
  for (const cell of (await solutionOf(server, localDate())).solution) await move(page, cell);
  await finds(page, ".calendar [aria-current][data-solved]");
  await shoot("puzzle-solved", page);
  await press(page, "share.send");
  await shoot("puzzle-share", page);

  const token = await page.evaluate(() => localStorage.getItem("tttd.token"));
  const achievements = [
    "learnt.gomoku",
    "beaten.gomoku.1",
    "beaten.classic.1",
    "beaten.classic.4",
    "beaten.classic.8",
    "beaten.custom.7.7.4.1",
  ];
  await server.api("POST", "../screens/progress", { achievements }, token);
  await page.goto(`${server.url}/me`);
  await finds(page, ".ladder [data-beaten]");
  await shoot("my-ladders", page);
  await page.locator(".rung").nth(4).click();
  await finds(page, ".bubble");
  // The bot speaks for a few seconds, and again at each load.
  await shoot("bot-says", page, { pose: () => page.reload().then(() => finds(page, ".bubble")) });
  for (const cell of [112, 0]) await move(page, cell);
  await finds(page, "[data-playable]");
  await shoot("stones", page);
  await page.goto(server.url);
  await finds(page, ".carry-on");
  await shoot("home-again", page);
}
