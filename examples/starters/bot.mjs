// A bot for `tttd bot`: it reads a state from each line, and answers with a cell.

import { createInterface } from "node:readline";

/**
 * The part to improve. state.board has O, X or . for each cell, and state.turn is your mark.
 * @param {Wire.State} state
 */
const choose = (state) => state.legal[Math.floor(Math.random() * state.legal.length)];

for await (const line of createInterface(process.stdin)) console.log(String(choose(JSON.parse(line))));
