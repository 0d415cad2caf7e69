// Helpers that wait for a condition, and that measure rates and CPU.

import { setTimeout as sleep } from "node:timers/promises";

/**
 * @import { Server } from "./server.js"
 * @typedef {{ measure: string, result: string, beside?: string }} Row
 */

const SETTLE_MS = 30_000;
// Long enough to include the work that the server does once a minute.
const IDLE_WINDOW_MS = 65_000;

/**
 * Waits until `happened` returns something true. If that takes too long, it throws an error that
 * names `what`.
 * @param {string} what
 * @param {() => unknown} happened
 */
export async function until(what, happened, withinMs = 120_000) {
  const deadline = Date.now() + withinMs;
  while (!happened()) {
    if (Date.now() > deadline) throw new Error(`waited ${withinMs / 1000} s in vain for ${what}`);
    await sleep(10);
  }
}

/**
 * Starts to watch a growing total, and returns a function that gives its growth per second since
 * this call.
 * @param {() => number} total
 */
export function rateOf(total) {
  const first = total();
  const began = performance.now();
  return () => (total() - first) / ((performance.now() - began) / 1000);
}

/**
 * Returns the share of a core that each of two servers uses over the same period, once they have
 * settled.
 * @param {Server} server
 * @param {Server} control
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
