// What paused tournaments cost the server while nobody is connected.

import assert from "node:assert/strict";
import { idleCPU } from "./measure.js";
import { Server } from "./server.js";
import { Tournament } from "./tournament.js";

const TOURNAMENTS = 300;
const ENTRANTS = 4;

/** @param {string} binary */
export async function pausedTournaments(binary) {
  const server = await new Server(binary).start();
  const control = await new Server(binary).start();
  const tournaments = [];
  for (let n = 0; n < TOURNAMENTS; n++) {
    const tournament = await Tournament.open(server, ENTRANTS, {});
    await tournament.organise("start");
    await tournament.organise("pause");
    tournaments.push(tournament);
  }

  const cpu = await idleCPU(server, control);

  for (const tournament of tournaments) {
    const { status, paused } = await tournament.read();
    assert(status === "running" && paused, `tournament ${tournament.code} did not stay paused`);
  }
  await server.kill();
  await control.kill();
  return [
    {
      measure: `CPU with ${TOURNAMENTS} paused tournaments, and nobody connected`,
      result: `${cpu.server} of a core`,
      beside: `${cpu.control} with none`,
    },
  ];
}
