import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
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
