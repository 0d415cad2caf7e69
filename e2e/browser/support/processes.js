import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** A port that is this test's until it ends, even while nothing listens on it. The method is that of internal/testport. */
export async function reservePort(t) {
  for (let tries = 0; tries < 100; tries++) {
    const port = randomInt(20_000, 30_000);
    const claim = createSocket("udp4").unref();
    t.after(() => claim.close());
    try {
      await once(claim.bind(port, "127.0.0.1"), "listening");
      const probe = createServer().listen(port, "127.0.0.1");
      await once(probe, "listening");
      await once(probe.close(), "close");
      return port;
    } catch (error) {
      if (error.code !== "EADDRINUSE") throw error;
    }
  }
  throw new Error("found no free port");
}

export const stopAfter = (t, child) => t.after(() => child.kill() && once(child, "exit"));

/** Tries until a program that is starting answers. */
export async function until(attempt, retries = 300) {
  for (let tries = 0; tries < retries; tries++) {
    try {
      return await attempt();
    } catch {
      await sleep(100);
    }
  }
  return attempt();
}
