// The two halves of a TCP proxy on this machine.

import { once } from "node:events";
import { connect, createServer } from "node:net";

/** @import { AddressInfo, Socket } from "node:net" */

/**
 * Listens on a free port for the rest of the run, and returns the port.
 * @param {(near: Socket) => void} onConnection
 */
export async function listen(onConnection) {
  const listener = createServer({ noDelay: true }, onConnection);
  await once(listener.listen(0, "127.0.0.1").unref(), "listening");
  return /** @type {AddressInfo} */ (listener.address()).port;
}

/**
 * Pipes a connection to and from a local port, and returns the new socket to that port.
 * @param {Socket} near
 * @param {number} port
 */
export function forward(near, port) {
  const far = connect({ host: "127.0.0.1", port, noDelay: true });
  near.on("error", () => far.destroy());
  far.on("error", () => near.destroy());
  near.pipe(far).pipe(near);
  return far;
}
