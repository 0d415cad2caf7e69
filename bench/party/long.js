// What a long history costs: the writes to disk late in a round robin, and then the reconnection of
// every entrant after a crash.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { played, steadily } from "./players.js";
import { reconnectAll } from "./reconnect.js";
import { Server } from "./server.js";
import { Tournament } from "./tournament.js";

/** @import { Script } from "./players.js" */

const ENTRANTS = 128;
const EARLY_ROUND = 2;
const WINDOW_MS = 30_000;

/** @type {Script} */
const resigning = { onTurn: (_, send) => send({ type: "resign" }) };

/** @param {string} binary @param {number} lateRound */
export async function longRoundRobin(binary, lateRound) {
  assert(Number.isInteger(lateRound) && lateRound >= 4 && lateRound <= 126, "--late-round must be from 4 to 126");
  const server = await new Server(binary).start();
  const tournament = await Tournament.open(server, ENTRANTS, { format: "round_robin", pause_ms: 0 });
  // These rounds are played at a move a second, and the others are resigned. Such a round takes
  // about 18 s, so a measurement runs on into the next round.
  const steadyRounds = [EARLY_ROUND, EARLY_ROUND + 1, lateRound, lateRound + 1];
  await tournament.play(({ round }, place, places) => (steadyRounds.includes(round) ? steadily(place, places) : resigning));

  await tournament.reach(EARLY_ROUND);
  const early = await diskWork(server);
  await tournament.reach(lateRound);
  const late = await diskWork(server);

  await server.kill();
  const back = await reconnectAll(server, tournament.path, ENTRANTS, lateRound);
  await server.kill();
  return [
    {
      measure: `Written to disk in ${WINDOW_MS / 1000} s from round ${lateRound} of a round robin of ${ENTRANTS}`,
      result: `${late.megabytes.toFixed(1)} MB, for ${late.moves} moves`,
      beside: `${early.megabytes.toFixed(1)} MB, for ${early.moves} moves, from round ${EARLY_ROUND}: ${(late.megabytes / early.megabytes).toFixed(1)}×`,
    },
    {
      measure: `${ENTRANTS} sockets return to that tournament after a kill`,
      result: `${back.cpuSeconds.toFixed(2)} s of CPU; first frames after ${back.first.toFixed(2)} to ${back.last.toFixed(2)} s; ${back.retries} retries`,
    },
  ];
}

/** @param {Server} server */
async function diskWork(server) {
  const before = { bytes: server.writtenBytes(), moves: played.moves };
  await sleep(WINDOW_MS);
  const megabytes = (server.writtenBytes() - before.bytes) / 1e6;
  const moves = played.moves - before.moves;
  assert(megabytes > 0, "this file system does not count writes");
  // A whole round has about seven moves for each entrant.
  assert(moves > 6 * ENTRANTS, `only ${moves} moves were played in the window`);
  return { megabytes, moves };
}
