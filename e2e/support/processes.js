import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * Returns a port that is reserved until the test ends, even while nothing listens on it. The method
 * is that of internal/testkit/testport.
 */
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

/** It only keeps a broken test from hanging. A run that is meant to fail may shorten it. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

/**
 * Polls `look`, and returns its first truthy result. A throw counts as a falsy result, and is
 * reported if the wait times out.
 */
export async function until(look, what = look) {
  const giveUpAt = Date.now() + PATIENCE_MS;
  for (let pause = 1; ; pause = Math.min(2 * pause, 50)) {
    let cause;
    try {
      const found = await look();
      if (found) return found;
    } catch (error) {
      cause = error;
    }
    if (Date.now() > giveUpAt) throw new Error(`gave up waiting for ${what}`, { cause });
    await sleep(pause);
  }
}
