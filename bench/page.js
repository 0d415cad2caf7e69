// Times the start of each program that is named as an argument, and a first visit to one of its
// rooms on a crowded Wi-Fi. The programs take turns, so that a busy machine slows them alike. Run
// it with make bench-page.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const ROUNDS = 7;
/** 2 Mbit/s each way, and 120 ms for a round trip. */
const CROWDED_WIFI = { offline: false, latency: 120, downloadThroughput: 250_000, uploadThroughput: 250_000 };

/** Starts a server, and waits until it prints its address. @param {string} program */
async function startServer(program) {
  const began = performance.now();
  const server = spawn(program, ["--addr", "127.0.0.1:0", "--ephemeral"], { stdio: ["ignore", "pipe", "ignore"] });
  for await (const line of createInterface(server.stdout)) {
    const url = /http:\S+/.exec(line)?.[0];
    if (url) return { server, url, startMS: performance.now() - began };
  }
  throw new Error(`${program} did not start`);
}

/**
 * Opens a new room in a new browser profile, and then reloads it. Websockets count as requests.
 * @param {import("playwright-core").Browser} browser
 * @param {string} url of the server
 */
async function visitRoom(browser, url) {
  const created = await fetch(`${url}api/v1/rooms`, { method: "POST", body: '{"opponent":"bot"}' });
  const invite = /** @type {Wire.Invite} */ (await created.json());
  const page = await browser.newPage();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", CROWDED_WIFI);
  let [requests, bytes] = [0, 0];
  devtools.on("Network.requestWillBeSent", () => requests++);
  devtools.on("Network.webSocketCreated", () => requests++);
  devtools.on("Network.loadingFinished", (event) => {
    bytes += event.encodedDataLength;
  });
  const msUntilPlayable = async () => {
    const found = await page.waitForFunction(() => document.querySelector('.cell[aria-disabled="false"]') && performance.now());
    return Number(await found.jsonValue());
  };
  await page.goto(invite.url, { waitUntil: "commit" });
  const first = { "first visit, ms": await msUntilPlayable(), requests, bytes };
  await page.reload({ waitUntil: "commit" });
  const reloadMS = await msUntilPlayable();
  await page.close();
  return { ...first, "reload, ms": reloadMS };
}

/** Returns the median and the range. @param {number[]} values */
function summary(values) {
  const sorted = values.map(Math.round).sort((a, b) => a - b);
  return `${sorted[sorted.length >> 1]} (${sorted[0]}–${sorted.at(-1)})`;
}

const programs = process.argv.slice(2);
/** @type {Map<string, Record<string, number>[]>} */
const rounds = new Map(programs.map((program) => [program, []]));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
for (let round = 0; round < ROUNDS; round++) {
  for (const [program, results] of rounds) {
    const { server, url, startMS } = await startServer(program);
    try {
      results.push({ "start, ms": startMS, ...(await visitRoom(browser, url)) });
    } finally {
      server.kill();
      await once(server, "exit");
    }
  }
}
await browser.close();

for (const [program, results] of rounds) {
  console.log(program);
  for (const measure of Object.keys(results[0] ?? {})) {
    console.log(`  ${measure.padEnd(16)} ${summary(results.map((result) => result[measure] ?? Number.NaN))}`);
  }
}
