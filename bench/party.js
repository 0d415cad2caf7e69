// Measures what a party costs the phones and the server, from outside, on Linux.
// Run it with make bench-party.
//
//   make bench-party ARGS="--binary path/to/tttd --only phones,wall"

import { parseArgs } from "node:util";
import { arenas } from "./party/arena.js";
import { crowds } from "./party/crowds.js";
import { homeTraffic } from "./party/home.js";
import { longRoundRobin } from "./party/long.js";
import { pausedTournaments } from "./party/paused.js";
import { phoneTraffic } from "./party/phones.js";
import { show } from "./party/show.js";
import { stillGames } from "./party/still.js";
import { wallDelay } from "./party/wall.js";

/** @import { Row } from "./party/measure.js" */

const { values: flags } = parseArgs({
  options: {
    binary: { type: "string", default: ".tools/tttd" },
    only: { type: "string" },
    "late-round": { type: "string", default: "121" },
  },
});

/** @type {Record<string, (binary: string) => Promise<Row[]>>} */
const scenarios = {
  phones: phoneTraffic,
  home: homeTraffic,
  paused: pausedTournaments,
  still: stillGames,
  long: (binary) => longRoundRobin(binary, Number(flags["late-round"])),
  wall: wallDelay,
  arena: arenas,
  crowds,
  show,
};

const names = Object.keys(scenarios);
const chosen = (flags.only?.split(",") ?? names).map((name) => {
  const scenario = scenarios[name];
  if (!scenario) throw new Error(`--only takes some of ${names}, and not "${name}"`);
  return scenario;
});

// Each Server kills its process and deletes its data on "exit", which a signal would skip.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
// Each Server adds a listener for "exit".
process.setMaxListeners(100);

console.log("| Measure | Result | Beside |\n|---|---|---|");
for (const scenario of chosen) {
  for (const { measure, result, beside = "" } of await scenario(flags.binary)) {
    console.log(`| ${measure} | ${result} | ${beside} |`);
  }
}
