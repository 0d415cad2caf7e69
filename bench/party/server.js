import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createInterface } from "node:readline";

export const HOST_TOKEN = randomUUID();

/** @import { ChildProcess } from "node:child_process" */

/** A tttd process. Its data and its port outlive a kill, so it can be started again. */
export class Server {
  port = 0;
  #binary;
  #withLimits;
  #data;
  /** @type {ChildProcess | undefined} */
  #process;

  /** @param {string} binary */
  constructor(binary, { withLimits = false } = {}) {
    this.#binary = binary;
    this.#withLimits = withLimits;
    // The data is kept out of the system's temporary directory, which may be in memory, where fsync
    // is free.
    mkdirSync(".tools", { recursive: true });
    this.#data = mkdtempSync(".tools/bench-data-");
    process.on("exit", () => {
      this.#process?.kill("SIGKILL");
      rmSync(this.#data, { recursive: true, maxRetries: 3 });
    });
  }

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  async start() {
    const flags = ["--addr", `127.0.0.1:${this.port}`, "--data", this.#data, "--log-level", "warn"];
    if (!this.#withLimits) flags.push("--no-rate-limits");
    // The environment is empty, so that no TTTD_ setting can point the server at another database.
    const started = spawn(this.#binary, flags, { stdio: ["ignore", "pipe", "inherit"], env: { TTTD_HOST_TOKEN: HOST_TOKEN } });
    this.#process = started;
    for await (const line of createInterface(started.stdout)) {
      const port = /http:\/\/127\.0\.0\.1:(\d+)/.exec(line)?.[1];
      if (!port) continue;
      this.port = Number(port);
      return this;
    }
    throw new Error(`${this.#binary} did not start`);
  }

  async kill() {
    assert(this.#process, "the server was not started");
    assert(this.#process.kill("SIGKILL"), "the server had already stopped");
    await once(this.#process, "exit");
  }

  /** Returns the CPU time that the server's threads have used, including time in the kernel. */
  cpuSeconds() {
    const threads = `/proc/${this.#process?.pid}/task`;
    let ns = 0;
    for (const thread of readdirSync(threads)) ns += Number.parseInt(readFileSync(`${threads}/${thread}/schedstat`, "utf8"), 10);
    return ns / 1e9;
  }

  residentBytes() {
    return 1024 * Number(/^VmRSS:\s+(\d+)/m.exec(readFileSync(`/proc/${this.#process?.pid}/status`, "utf8"))?.[1]);
  }

  /**
   * Returns the bytes that the server has written to disk. The field wchar of the same file would
   * count writes to sockets too.
   */
  writtenBytes() {
    return Number(/^write_bytes: (\d+)/m.exec(readFileSync(`/proc/${this.#process?.pid}/io`, "utf8"))?.[1]);
  }

  /**
   * Calls the HTTP API, and returns the answer's JSON. Throws if the request is refused.
   * @param {string} method
   * @param {string} path after api/v1/
   * @param {object} [body]
   * @param {string} [token]
   * @returns {Promise<any>}
   */
  async api(method, path, body, token) {
    const headers = new Headers();
    if (token) headers.set("Authorization", `Bearer ${token}`);
    const response = await fetch(`${this.url}/api/v1/${path}`, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.json();
  }

  /**
   * Opens a socket that must stay open until the server is killed. A refusal or a lost connection
   * ends the run, as the figures would no longer measure what they claim to.
   * @param {string} path after api/v1/
   * @param {(frame: Wire.Frame) => void} onFrame
   */
  follow(path, onFrame) {
    const socket = new WebSocket(`ws://127.0.0.1:${this.port}/api/v1/${path}`);
    const serving = this.#process;
    socket.onmessage = ({ data }) => {
      /** @type {Wire.Frame} */
      const frame = JSON.parse(data);
      assert(frame.type !== "error", `${path}: ${data}`);
      onFrame(frame);
    };
    socket.onclose = ({ code }) => assert(serving?.killed, `${path} closed with ${code}`);
    return socket;
  }
}
