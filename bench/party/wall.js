// How long the wall takes to show the end of a match.

import { setTimeout as sleep } from "node:timers/promises";
import { until } from "./measure.js";
import { launch, openWall } from "./pages.js";
import { Server } from "./server.js";
import { Tournament } from "./tournament.js";

/**
 * @import { Page } from "playwright-core"
 * @typedef {{ room: string, send: () => void }} LastMove
 */

// Nine entrants make four matches a round, which the wall shows all at once.
const ENTRANTS = 9;
const MATCHES_A_ROUND = 4;
// The last round is left out, as the wall would show the champion in place of the last game.
const ROUNDS = 8;
const GAME = [0, 3, 1, 4, 2];

/** @param {string} binary */
export async function wallDelay(binary) {
  const server = await new Server(binary).start();
  const tournament = await Tournament.open(server, ENTRANTS, { format: "round_robin", pause_ms: 1000 });
  const browser = await launch();
  const page = await openWall(browser, server);
  const finishedAt = followWall(server);
  const held = await playUpToLastMoves(tournament);

  const onFeed = [];
  const onPage = [];
  for (let round = 1; round <= ROUNDS; round++) {
    await until(`the last moves of round ${round}`, () => held.length === MATCHES_A_ROUND);
    for (const { room, send } of held.splice(0)) {
      const verdictAt = await watchForVerdict(page, room);
      // The wait is random, so as not to fall in step with any of the server's timers.
      await sleep(500 + 500 * Math.random());
      const sentAt = Date.now();
      send();
      await until(`the end of ${room} on the wall's feed`, () => finishedAt.has(room));
      onFeed.push(Number(finishedAt.get(room)) - sentAt);
      onPage.push((await verdictAt()) - sentAt);
    }
  }
  await browser.close();
  await server.kill();
  return [
    { measure: "From a match's last move to the wall's feed", result: summary(onFeed) },
    { measure: "From a match's last move to the wall's page", result: summary(onPage) },
  ];
}

/**
 * Starts the tournament, and plays each match up to its last move. Returns a list that fills with
 * those last moves, unsent.
 * @param {Tournament} tournament
 */
async function playUpToLastMoves(tournament) {
  /** @type {LastMove[]} */
  const held = [];
  await tournament.play(() => ({
    onTurn({ room, game, ply }, send) {
      const move = () => send({ type: "move", cell: GAME[ply] });
      if (game === 2 && ply === GAME.length - 1) held.push({ room, send: move });
      else move();
    },
  }));
  return held;
}

/**
 * Follows the wall's feed. Returns a map, which keeps filling, from each room's code to the time
 * when the feed first showed its match as finished.
 * @param {Server} server
 */
function followWall(server) {
  /** @type {Map<string, number>} */
  const finishedAt = new Map();
  server.follow("wall/ws", (frame) => {
    if (frame.type !== "wall") return;
    for (const { room, status } of frame.tournament?.matches ?? []) {
      if (room && status === "finished" && !finishedAt.has(room)) finishedAt.set(room, Date.now());
    }
  });
  return finishedAt;
}

/**
 * Waits until the page shows a room's game in play, and returns a function that says when its
 * verdict appeared.
 * @param {Page} page
 * @param {string} room
 */
async function watchForVerdict(page, room) {
  const game = `.game[data-room="${room}"]`;
  await page.locator(`${game}:not(:has(.verdict))`).waitFor();
  // The page notes the time itself, by this machine's clock, so that the delay of asking the page
  // is not counted.
  const seen = await page.evaluateHandle((verdict) => {
    const seen = { at: 0 };
    new MutationObserver((_, observer) => {
      if (!document.querySelector(verdict)) return;
      seen.at = Date.now();
      observer.disconnect();
    }).observe(document.body, { childList: true, subtree: true });
    return seen;
  }, `${game} .verdict`);
  return async () => {
    const at = await page.waitForFunction((seen) => seen.at, seen, { polling: 100 });
    return at.jsonValue();
  };
}

/** @param {number[]} times */
function summary(times) {
  times.sort((a, b) => a - b);
  return `Median ${times[times.length >> 1]} ms, worst ${times.at(-1)} ms, of ${times.length}`;
}
