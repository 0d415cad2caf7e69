// What the home page and the wall cost while nothing changes.

import assert from "node:assert/strict";
import { idleCPU, until } from "./measure.js";
import { expectListed, launch, openPhone, openWall } from "./pages.js";
import { listedGames, played } from "./players.js";
import { Server } from "./server.js";

const GAMES = 40;
const SIDE = 19;
// Enough moves to fill half of the board.
const MOVES = 180;

/** @param {string} binary */
export async function stillGames(binary) {
  const server = await new Server(binary).start();
  const control = await new Server(binary).start();
  const rooms = await partPlay(server);
  await partPlay(control);
  const browser = await launch();
  const home = await openPhone(browser, server, "/");
  const wall = await openWall(browser, server);

  const cpu = await idleCPU(server, control);

  await expectListed(home.page, rooms);
  const marks = await wall.locator(".game").first().locator("[data-mark]").count();
  assert.equal(marks, MOVES, "the wall does not show a part-played game");
  await browser.close();
  await server.kill();
  await control.kill();
  return [
    {
      measure: `CPU with the home page and the wall open on ${GAMES} still ${SIDE}×${SIDE} games`,
      result: `${cpu.server} of a core`,
      beside: `${cpu.control} with neither`,
    },
  ];
}

/**
 * Makes the listed games, plays MOVES moves in each, and returns their rooms' codes.
 * @param {Server} server
 */
async function partPlay(server) {
  const before = played.moves;
  const rooms = await listedGames(server, GAMES, { variant: "custom", width: SIDE, height: SIDE, k: 5 }, () => ({
    onTurn({ ply, legal, turn }, send) {
      if (ply < MOVES) send({ type: "move", cell: legal.find((cell) => ownerOf(cell) === turn) });
    },
  }));
  await until("the games to be part-played", () => played.moves - before === GAMES * MOVES);
  return rooms;
}

/**
 * Shares out the cells in pairs, laid like bricks, so that nobody gets five in a line.
 * @param {number} cell
 */
function ownerOf(cell) {
  const row = Math.floor(cell / SIDE);
  const pair = Math.floor((cell % SIDE) / 2);
  return (row + pair) % 2 === 0 ? "O" : "X";
}
