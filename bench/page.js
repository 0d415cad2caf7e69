// Times a first visit to a room, and a reload, on a network of 10 Mbit/s with 40 ms of latency.
// Run it with make bench-page.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const VISITS = 7;
const NETWORK = { offline: false, latency: 40, downloadThroughput: 1_250_000, uploadThroughput: 1_250_000 };

const server = spawn(".tools/tttd", ["--addr", "127.0.0.1:0", "--ephemeral"], { stdio: ["ignore", "pipe", "ignore"] });
let url = "";
for await (const line of createInterface(server.stdout)) {
  url = /http:\S+/.exec(line)?.[0] ?? "";
  if (url) break;
}
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });

/** @type {Record<string, { ms: number, bytes: number }[]>} */
const found = { "First visit": [], Reload: [] };
for (let visit = 0; visit < VISITS; visit++) {
  const created = await fetch(`${url}api/v1/rooms`, { method: "POST", body: '{"opponent":"bot"}' });
  const invite = /** @type {Wire.Invite} */ (await created.json());
  const page = await browser.newPage();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", NETWORK);
  let bytes = 0;
  devtools.on("Network.loadingFinished", (event) => {
    bytes += event.encodedDataLength;
  });
  for (const results of Object.values(found)) {
    bytes = 0;
    await (page.url() === invite.url ? page.reload({ waitUntil: "commit" }) : page.goto(invite.url, { waitUntil: "commit" }));
    const playable = await page.waitForFunction(
      () => document.querySelector('.cell[aria-disabled="false"]') && performance.now(),
    );
    await page.waitForLoadState("networkidle");
    results.push({ ms: Number(await playable.jsonValue()), bytes });
  }
  await page.close();
}
await browser.close();
server.kill();

for (const [name, results] of Object.entries(found)) {
  const times = results.map(({ ms }) => Math.round(ms)).sort((a, b) => a - b);
  console.log(
    `${name}: playable in ${times[VISITS >> 1]} ms (${times[0]}–${times.at(-1)}), ${results[0]?.bytes} bytes with headers`,
  );
}
