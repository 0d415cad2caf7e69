// How many bytes the phones of a spectator and of an entrant receive during a Swiss, large and
// small.

import assert from "node:assert/strict";
import { perSecond, rateOf } from "./measure.js";
import { enterAsAna, launch, openPhone } from "./pages.js";
import { MOVE_MS, steadily } from "./players.js";
import { Server } from "./server.js";
import { Tournament } from "./tournament.js";

/**
 * @import { Page } from "playwright-core"
 * @import { Script } from "./players.js"
 */

// The rounds that are measured. Round 1 is left out, as its bye is drawn at random. Later byes
// never go to Ana, the entrant with a real page, as she wins every game.
const FIRST_ROUND = 2;
const LAST_ROUND = 4;

/** @param {string} binary */
export async function phoneTraffic(binary) {
  const large = await swiss(binary, 128);
  const small = await swiss(binary, 13);
  /** @param {string} whose @param {number} many @param {number} few */
  const row = (whose, many, few) => ({
    measure: `Received by ${whose}, in a Swiss of 128`,
    result: perSecond(many),
    beside: `${perSecond(few)} in a Swiss of 13: ${(many / few).toFixed(1)}×`,
  });
  return [
    row("a spectator on the tournament's page", large.spectator, small.spectator),
    row("an entrant who plays", large.entrant, small.entrant),
  ];
}

/** @param {string} binary @param {number} entrants */
async function swiss(binary, entrants) {
  const server = await new Server(binary).start();
  const tournament = await Tournament.open(server, entrants - 1, { format: "swiss", rounds: 6 });
  const browser = await launch();
  const spectator = await openPhone(browser, server, `/t/${tournament.code}`);
  // Visit any room first, to put the files of a room's page in the phone's cache.
  const { room } = await server.api("POST", "rooms");
  const entrant = await openPhone(browser, server, `/r/${room}`);
  const ana = await enterAna(entrant.page, tournament);

  await tournament.play((match, place, places) => (match.players.includes(ana) ? losingToAna : steadily(place, places)));
  await tournament.reach(FIRST_ROUND);
  const spectatorRate = rateOf(spectator.received);
  const entrantRate = rateOf(entrant.received);
  await tournament.reach(LAST_ROUND + 1);
  const found = { spectator: spectatorRate(), entrant: entrantRate() };

  const { matches } = await tournament.read();
  for (let round = FIRST_ROUND; round <= LAST_ROUND; round++) {
    const won = matches.some((match) => match.round === round && match.winner === ana && match.decided === "games");
    assert(won, `the entrant's page did not play round ${round}`);
  }
  const heading = spectator.page.getByText(`Round ${LAST_ROUND + 1}`);
  await heading.first().waitFor();
  await browser.close();
  await server.kill();
  return found;
}

/**
 * Enters Ana through her page, sets the page to play for her, and returns her public id.
 * @param {Page} page
 * @param {Tournament} tournament
 */
async function enterAna(page, tournament) {
  await page.addInitScript(takeTheTopRow, MOVE_MS);
  await enterAsAna(page, tournament.code);
  const { standings } = await tournament.read();
  const ana = standings.find(({ name }) => name === "Ana");
  assert(ana, "the page did not enter");
  return ana.player;
}

/**
 * Runs in Ana's page, and clicks the first free cell on each of her turns.
 * @param {number} moveMs
 */
async function takeTheTopRow(moveMs) {
  /** @param {number} ms */
  const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  for (;;) {
    await wait(50);
    const firstFree = document.querySelector('[data-cell][aria-disabled="false"]');
    if (!(firstFree instanceof HTMLElement)) continue;
    await wait(moveMs);
    firstFree.click();
  }
}

/**
 * The script for Ana's opponents, which leaves her the top row.
 * @type {Script}
 */
const losingToAna = {
  onTurn({ legal }, send) {
    setTimeout(send, MOVE_MS, { type: "move", cell: [8, 7, 5].find((cell) => legal.includes(cell)) });
  },
};
