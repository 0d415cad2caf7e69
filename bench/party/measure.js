// Waiting, and taking readings.

import { setTimeout as sleep } from "node:timers/promises";

/**
 * @import { Server } from "./server.js"
 * @typedef {{ measure: string, result: string, beside?: string }} Row
 */

const SETTLE_MS = 30_000;
// Long enough for a chore that comes once a minute.
const IDLE_WINDOW_MS = 65_000;

/** @param {string} what @param {() => unknown} happened */
export async function until(what, happened, withinMs = 120_000) {
  const deadline = Date.now() + withinMs;
  while (!happened()) {
    if (Date.now() > deadline) throw new Error(`waited ${withinMs / 1000} s in vain for ${what}`);
    await sleep(10);
  }
}

/**
 * Starts to watch a total, and returns a function that says how much it has grown a second since.
 * @param {() => number} total
 */
export function rateOf(total) {
  const first = total();
  const began = performance.now();
  return () => (total() - first) / ((performance.now() - began) / 1000);
}

/**
 * The share of a core that two servers use side by side, once they have settled.
 * @param {Server} server @param {Server} control
 */
export async function idleCPU(server, control) {
  await sleep(SETTLE_MS);
  const serverRate = rateOf(() => server.cpuSeconds());
  const controlRate = rateOf(() => control.cpuSeconds());
  await sleep(IDLE_WINDOW_MS);
  return { server: percent(serverRate()), control: percent(controlRate()) };
}

/** @param {number} share */
const percent = (share) => `${(100 * share).toFixed(2)}%`;

/** @param {number} bytes */
export const perSecond = (bytes) => `${Math.round(bytes).toLocaleString("en")} B/s`;
