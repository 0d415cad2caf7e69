// What an arena costs, small and large, and how long its entrants wait for a game.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { perSecond, rateOf } from "./measure.js";
import { openPage } from "./page_socket.js";
import { enterAsAna, launch, openPhone } from "./pages.js";
import { MOVE_MS, newPlayer, played, sit } from "./players.js";
import { Server } from "./server.js";

/** @import { Page } from "playwright-core" */

const PAUSE_MS = 6000;
// All entrants start at once, and their games drift apart only after a game or two.
const WARM_UP_MS = 30_000;
const WINDOW_MS = 90_000;

/** @param {string} binary */
export async function arenas(binary) {
  const large = await arena(binary, 1000);
  const small = await arena(binary, 40);
  /** @param {string} measure @param {(found: typeof large) => string} text */
  const row = (measure, text) => ({
    measure: `${measure}, in an arena of 1,000`,
    result: text(large),
    beside: `${text(small)} with 40`,
  });
  return [
    row("The wait for a game beyond the pause, 95th percentile", ({ wait, games }) => `${wait.toFixed(1)} s, of ${games} waits`),
    row("Received by an entrant who plays", ({ entrant }) => perSecond(entrant)),
    row("Received by a spectator on its page", ({ spectator }) => perSecond(spectator)),
    row("Void matches, behind one address with the default limits", ({ voided, matches }) => `${voided} of ${matches}`),
    row("CPU for each entrant", ({ cpu }) => `${(1000 * cpu).toFixed(2)} ms a second`),
  ];
}

/**
 * Runs an arena of scripted entrants, with one real page that plays and one that watches, and
 * returns what was measured.
 * @param {string} binary
 * @param {number} entrants
 */
async function arena(binary, entrants) {
  const server = await new Server(binary, { withLimits: true }).start();
  const organiser = randomUUID();
  const options = { format: "arena", pause_ms: PAUSE_MS, teams: ["Red", "Blue", "Green", "Gold"] };
  const { tournament } = await server.api("POST", "tournaments", options, organiser);
  /** @type {number[]} */
  const waits = [];
  for (let number = 1; number < entrants; number++) await enter(server, tournament, number, waits);
  const browser = await launch();
  const spectator = await openPhone(browser, server, `/t/${tournament}`);
  const { room } = await server.api("POST", "rooms"); // to put that page's files in the cache
  const entrant = await openPhone(browser, server, `/r/${room}`);
  await enterByPage(entrant.page, tournament);

  await server.api("POST", `tournaments/${tournament}/start`, {}, organiser);
  await sleep(WARM_UP_MS);
  waits.length = 0;
  const rates = [spectator.received, entrant.received, () => server.cpuSeconds(), () => played.moves].map(rateOf);
  await sleep(WINDOW_MS);
  const [spectatorRate = 0, entrantRate = 0, cpu = 0, moves = 0] = rates.map((rate) => rate());

  // Each pair of entrants makes a move a second, for about half of the time.
  assert(moves > entrants / 5, `only ${moves} moves a second were played`);
  /** @type {Wire.Tournament} */
  const { standings, matches } = await server.api("GET", `tournaments/${tournament}`);
  const ana = standings.find(({ name }) => name === "Ana");
  assert(ana && ana.wins + ana.draws + ana.losses >= 5, `the page hardly played: ${JSON.stringify(ana)}`);
  const voided = matches.filter(({ decided }) => decided === "no_show").length;
  await browser.close();
  await server.kill();
  const wait = waits.sort((a, b) => a - b)[Math.floor(0.95 * waits.length)] ?? Number.NaN;
  return {
    wait: wait / 1000,
    games: waits.length,
    spectator: spectatorRate,
    entrant: entrantRate,
    cpu: cpu / entrants,
    voided,
    matches: matches.length,
  };
}

/**
 * Enters a scripted player, who adds each wait for a game to `waits`. The player has the same two
 * sockets as a phone, the page's and the room's, and opens both afresh for each match.
 * @param {Server} server
 * @param {string} tournament
 * @param {number} number
 * @param {number[]} waits
 */
export async function enter(server, tournament, number, waits) {
  const entrant = newPlayer(number);
  const { player } = await server.api("POST", `tournaments/${tournament}/players`, { name: entrant.name }, entrant.token);
  let room = "";
  let endedAt = 0;
  let leave = () => {};
  const onEnd = () => {
    endedAt = performance.now();
  };
  /** @param {string} code is "" for the tournament's own page */
  const open = (code) =>
    openPage(
      server,
      [
        { screen: "me", query: `room=${code}&seated`, token: entrant.token },
        { screen: "place", query: `tournament=${tournament}&player=${player}&room=${code}` },
        { screen: "next", query: `tournament=${tournament}` },
      ],
      followCall,
    );
  /** @param {Wire.Frame} frame */
  async function followCall(frame) {
    const call = frame.type === "me_screen" && frame.calls?.find(({ kind }) => kind === "match");
    if (!call || call.room === room) return;
    if (endedAt) waits.push(performance.now() - endedAt - PAUSE_MS);
    room = call.room;
    leave();
    leave = sit(server, room, entrant, { onTurn: atRandom, onEnd });
    const before = page;
    page = open(room);
    (await before)();
  }
  let page = open("");
  await page;
  return { player, token: entrant.token };
}

/**
 * Plays a random legal cell after a second.
 * @type {import("./players.js").Reaction}
 */
function atRandom({ legal }, send) {
  setTimeout(send, MOVE_MS, { type: "move", cell: legal[Math.floor(Math.random() * legal.length)] });
}

/**
 * Enters through a real page, which then clicks the first free cell every second.
 * @param {Page} page
 * @param {string} tournament
 */
export async function enterByPage(page, tournament) {
  await page.addInitScript(() => {
    setInterval(() => {
      const free = document.querySelector('[data-cell][aria-disabled="false"]');
      if (free instanceof HTMLElement) free.click();
    }, 1000);
  });
  await enterAsAna(page, tournament);
}
