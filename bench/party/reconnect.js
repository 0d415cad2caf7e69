// What it costs when every socket returns to a tournament at the moment that its server is back.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "./measure.js";
import { forward, listen } from "./proxy.js";

/**
 * @import { Socket } from "node:net"
 * @import { Server } from "./server.js"
 */

// The same delay as before a real page's first retry.
const RETRY_MS = 250;

/**
 * Restarts a killed server, and connects all the sockets to it at once. The times that it returns
 * are in seconds from the start of the server's process.
 * @param {Server} server
 * @param {string} path the tournament's, after api/v1/
 * @param {number} sockets
 * @param {number} round the round that the tournament had reached
 */
export async function reconnectAll(server, path, sockets, round) {
  /** @type {number[]} */
  const arrivals = [];
  let retries = 0;

  /** @param {number} port */
  function follow(port) {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/api/v1/${path}/ws`);
    socket.onclose = () => {
      retries++;
      setTimeout(follow, RETRY_MS, server.port);
    };
    socket.onmessage = ({ data }) => {
      /** @type {Wire.Frame} */
      const frame = JSON.parse(data);
      if (frame.type !== "tournament") return;
      assert(frame.round >= round, `the tournament came back in round ${frame.round}`);
      arrivals.push(performance.now());
      socket.onmessage = null;
      socket.onclose = null;
    };
  }

  // Node opens sockets so slowly that the server would be warm before they came. So they connect to
  // a proxy first, which holds their requests until the server listens.
  /** @type {Socket[]} */
  const waiting = [];
  const gate = await listen((socket) => waiting.push(socket));
  for (let n = 0; n < sockets; n++) follow(gate);
  await until("every request at the gate", () => waiting.filter((socket) => socket.readableLength > 0).length === sockets);

  const began = performance.now();
  const starting = server.start();
  while (!(await accepts(server.port))) await sleep(1);
  for (const socket of waiting) forward(socket, server.port);
  await starting;
  await until("every socket's first frame", () => arrivals.length === sockets);
  const times = arrivals.map((at) => (at - began) / 1000);
  return { cpuSeconds: server.cpuSeconds(), first: Math.min(...times), last: Math.max(...times), retries };
}

/** @param {number} port */
async function accepts(port) {
  const probe = connect(port, "127.0.0.1");
  try {
    await once(probe, "connect");
    return true;
  } catch {
    return false;
  } finally {
    probe.destroy();
  }
}
