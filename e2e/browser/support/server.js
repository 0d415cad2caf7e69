import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { reservePort } from "./processes.js";

export const BINARY = fileURLToPath(new URL("../../../.tools/tttd", import.meta.url));
export const HOST_TOKEN = "the-host-token-of-the-tests";

/** The real program, on a free port, with data that outlives a kill. */
export class Server {
  port;
  #data = mkdtempSync(join(tmpdir(), "tttd-"));
  #flags;
  #process;

  static async start(t, ...flags) {
    const server = new Server();
    server.port = await reservePort(t);
    server.#flags = flags;
    t.after(async () => {
      await server.kill();
      rmSync(server.#data, { recursive: true });
    });
    await server.restart();
    return server;
  }

  /** The browser maps this name to 127.0.0.1. Unlike localhost, it is not a secure context. */
  get url() {
    return `http://tttd.local:${this.port}`;
  }

  async restart(...moreFlags) {
    this.#flags.push(...moreFlags);
    const flags = ["--addr", `127.0.0.1:${this.port}`, "--data", this.#data, "--log-level", "warn", ...this.#flags];
    this.#process = spawn(BINARY, flags, { stdio: ["ignore", "pipe", "inherit"], env: { TTTD_HOST_TOKEN: HOST_TOKEN } });
    for await (const line of createInterface(this.#process.stdout)) {
      if (line.includes(`http://127.0.0.1:${this.port}`)) return;
    }
    throw new Error("the server did not start");
  }

  async kill() {
    if (this.#process.kill("SIGKILL")) await once(this.#process, "exit");
  }

  async api(method, path, body, token = HOST_TOKEN) {
    const request = { method, body: JSON.stringify(body), headers: { Authorization: `Bearer ${token}`, Connection: "close" } };
    const response = await fetch(`http://127.0.0.1:${this.port}/api/v1/${path}`, request);
    if (!response.ok) throw new Error(await response.text());
    return response.status === 204 ? null : response.json();
  }

  async room(options = {}) {
    return `${this.url}/r/${(await this.api("POST", "rooms", options)).room}`;
  }

  /** Makes a tournament whose entrants never come, and returns its code. */
  async tournament(options, entrants) {
    const { tournament } = await this.api("POST", "tournaments", options);
    for (let n = 1; n <= entrants; n++) {
      await this.api("POST", `tournaments/${tournament}/players`, { name: `Player ${n}` }, `player-${n}`.padEnd(22, "-"));
    }
    return tournament;
  }
}

/** A port that forwards to the server, and can go silent as a sleeping phone's network does. */
export async function unreliableNetwork(t, server) {
  const pairs = [];
  let refusing = false;
  const relay = createServer((near) => {
    if (refusing) return near.destroy();
    const far = connect(server.port, "127.0.0.1");
    for (const socket of [near, far]) socket.on("error", () => {});
    near.pipe(far).pipe(near);
    pairs.push([near, far]);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const cut = () => {
    for (const socket of pairs.splice(0).flat()) socket.destroy();
  };
  t.after(() => {
    cut();
    relay.close();
  });
  return {
    /** What is sent meanwhile comes afterwards. */
    resume() {
      for (const [near, far] of pairs) near.pipe(far).pipe(near);
    },
    via: (url) => url.replace(`:${server.port}`, `:${relay.address().port}`),
    hang() {
      for (const socket of pairs.flat()) socket.unpipe();
    },
    down() {
      refusing = true;
      cut();
    },
    up() {
      refusing = false;
    },
  };
}
