// What thousands of open pages cost. A dropped socket ends the run, so every figure is for a server
// that kept all its sockets.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { rateOf } from "./measure.js";
import { openPage } from "./page_socket.js";
import { launch, openPhone } from "./pages.js";
import { newPlayer, sit } from "./players.js";
import { Server } from "./server.js";

const FEW = 1000;
const MANY = 9500;
const ROOM_PAGES = 4000;
const RENAMES = 20;
// Long enough to include the sweep that comes once a minute.
const IDLE_MS = 65_000;

/** @param {string} binary */
export async function crowds(binary) {
  return [await socketsOfPages(binary), ...(await homePages(binary)), await roomPages(binary)];
}

/**
 * Counts the sockets that each of three real pages opens.
 * @param {string} binary
 */
async function socketsOfPages(binary) {
  const [server, browser, organiser] = [await new Server(binary).start(), await launch(), randomUUID()];
  const { tournament } = await server.api("POST", "tournaments", {}, organiser);
  for (let n = 0; n < 2; n++) await server.api("POST", `tournaments/${tournament}/players`, {}, randomUUID());
  const { matches } = await server.api("POST", `tournaments/${tournament}/start`, {}, organiser);
  const counts = [];
  for (const path of ["/", `/t/${tournament}`, `/r/${matches[0].room}`]) {
    const { page } = await openPhone(browser, server, path);
    let sockets = 0;
    page.on("websocket", () => sockets++);
    await page.reload({ waitUntil: "networkidle" });
    counts.push(sockets);
  }
  await browser.close();
  await server.kill();
  return { measure: "Sockets for the home page; a tournament's; a match's", result: counts.join("; ") };
}

/** @param {number} count @param {() => Promise<unknown>} open */
async function openMany(count, open) {
  const AT_ONCE = 50;
  for (let opened = 0; opened < count; opened += AT_ONCE) await Promise.all(Array.from({ length: AT_ONCE }, open));
}

/** @param {string} binary */
async function homePages(binary) {
  const server = await new Server(binary).start();
  const openHome = () => openPage(server, [{ screen: "me", query: "lists", token: randomUUID() }, { screen: "home" }]);
  await openMany(FEW, openHome);
  const [renameAmongFew, memoryOfFew] = [await strangersRename(server), server.residentBytes()];
  await openMany(MANY - FEW, openHome);
  const renameAmongMany = await strangersRename(server);

  const idle = rateOf(() => server.cpuSeconds());
  await sleep(IDLE_MS);
  const [idleShare, memory] = [idle(), (server.residentBytes() - memoryOfFew) / (MANY - FEW)];

  const [{ room }, restless] = [await server.api("POST", "rooms", { listed: true }), newPlayer(1)];
  sit(server, room, restless, { onTurn() {} });
  await sleep(6000);
  const quiet = await timeMoves(server);
  const renaming = setInterval(() => server.api("PATCH", "me", { name: randomUUID().slice(0, 8) }, restless.token), 1000);
  const busy = await timeMoves(server);
  clearInterval(renaming);
  await sleep(100);
  await server.kill();
  return [
    {
      measure: "CPU for a stranger's rename, with 1,000 home pages open; with 9,500",
      result: `${renameAmongFew}; ${renameAmongMany}`,
    },
    {
      measure: "Others' moves during a rename a second in a listed room, with 9,500",
      result: busy,
      beside: `${quiet} with no rename`,
    },
    { measure: "9,500 idle home pages", result: `${(100 * idleShare).toFixed(1)}% of a core` },
    { measure: "Memory for a home page", result: kibibytes(memory) },
  ];
}

/**
 * Returns the server's CPU time for a rename by a player whom no page shows. The figure includes
 * what the open pages cost meanwhile.
 * @param {Server} server
 */
async function strangersRename(server) {
  const [token, before] = [randomUUID(), server.cpuSeconds()];
  for (let n = 0; n < RENAMES; n++) {
    await server.api("PATCH", "me", { name: `Stranger ${n}` }, token);
    await sleep(50);
  }
  return `${((1000 * (server.cpuSeconds() - before)) / RENAMES).toFixed(1)} ms`;
}

/**
 * Plays for twenty seconds, and returns percentiles of the time from sending a move to receiving
 * its state.
 * @param {Server} server
 */
async function timeMoves(server) {
  const { room } = await server.api("POST", "rooms", { opponent: "local", variant: "vanishing" });
  /** @type {number[]} */
  const took = [];
  let sentAt = 0;
  /** @param {Wire.Command} command @param {(command: Wire.Command) => void} send */
  function soon(command, send) {
    if (sentAt) took.push(performance.now() - sentAt);
    setTimeout(() => {
      sentAt = performance.now();
      send(command);
    }, 20);
  }
  const leave = sit(server, room, newPlayer(2), {
    onTurn: ({ legal }, send) => soon({ type: "move", cell: legal[0] }, send),
    onEnd: (_, send) => soon({ type: "reset" }, send),
  });
  await sleep(20_000);
  leave();
  took.sort((a, b) => a - b);
  /** @param {number} share */
  const at = (share) => took[Math.floor(share * took.length)]?.toFixed(1);
  return `p50 ${at(0.5)} ms, p99 ${at(0.99)} ms`;
}

/**
 * Measures the server's memory for a room's page. Each room has two pages, and each page has both
 * of its sockets.
 * @param {string} binary
 */
async function roomPages(binary) {
  const server = await new Server(binary).start();
  async function openPair() {
    const { room } = await server.api("POST", "rooms");
    for (const player of [newPlayer(1), newPlayer(2)]) {
      sit(server, room, player, { onTurn() {} });
      await openPage(server, [{ screen: "me", query: `room=${room}&seated`, token: player.token }]);
    }
  }
  await openMany(FEW / 2, openPair);
  const memoryOfFew = server.residentBytes();
  await openMany((ROOM_PAGES - FEW) / 2, openPair);
  await sleep(10_000);
  const memory = (server.residentBytes() - memoryOfFew) / (ROOM_PAGES - FEW);
  await server.kill();
  return { measure: "Memory for a room's page", result: kibibytes(memory) };
}

/** @param {number} bytes */
const kibibytes = (bytes) => `${(bytes / 1024).toFixed(1)} KiB`;
