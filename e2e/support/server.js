import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import WebSocket from "ws";
import { reservePort, until } from "./processes.js";

export const BINARY = fileURLToPath(new URL("../../.tools/tttd", import.meta.url));
export const HOST_TOKEN = "the-host-token-of-the-tests";
export const entrantsToken = (n) => `player-${n}`.padEnd(22, "-");

/** The real program, on a free port, with data that outlives a kill. */
export class Server {
  port;
  environment = { TTTD_HOST_TOKEN: HOST_TOKEN };
  /** The errors that it has logged. */
  errors = [];
  #data = mkdtempSync(join(tmpdir(), "tttd-"));
  #process;

  static async start(t) {
    const server = new Server();
    server.port = await reservePort(t);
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
    const flags = ["--addr", `127.0.0.1:${this.port}`, "--data", this.#data, "--log-level", "warn", ...moreFlags];
    this.#process = spawn(BINARY, flags, { stdio: ["ignore", "pipe", "pipe"], env: this.environment });
    createInterface(this.#process.stderr).on("line", (line) => {
      console.error(line);
      if (line.includes("level=ERROR")) this.errors.push(line);
    });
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

  /**
   * Brings somebody who needs no page into a room. Each command that they send waits for its ack.
   */
  async join(room, name, token = randomUUID()) {
    const socket = new WebSocket(`ws://127.0.0.1:${this.port}/api/v1/rooms/${room.slice(-6)}/ws`);
    socket.on("error", () => {}); // the server is killed at the end
    const frames = [];
    socket.on("message", (data) => frames.push(JSON.parse(data)));
    async function send(command) {
      const id = randomUUID();
      socket.send(JSON.stringify({ ...command, id }));
      const answer = await until(() => frames.find((frame) => frame.id === id), `an answer to ${command.type}`);
      if (answer.type === "error") throw new Error(answer.message);
    }
    await once(socket, "open");
    await send({ type: "join", name, token });
    return { player: frames[0].player, send };
  }

  /** Has Ana beat Bo, and returns their ids once that is counted. */
  async ratedGame(options) {
    const room = await this.room({ ...options, rated: true });
    const pair = [await this.join(room, "Ana"), await this.join(room, "Bo")];
    for (const [ply, cell] of [0, 3, 1, 4, 2].entries()) await pair[ply % 2].send({ type: "move", cell });
    await until(async () => (await this.api("GET", `players/${pair[0].player}`)).ratings.length > 0);
    return pair.map(({ player }) => player);
  }

  /**
   * Settles each unfinished match for `favourite` if they are in it, or else for its first player.
   * Returns the tournament as it was before.
   */
  async settle(code, favourite) {
    const tournament = await this.api("GET", `tournaments/${code}`);
    for (const { match, players } of tournament.matches.filter(({ status }) => status !== "finished")) {
      const winner = players.includes(favourite) ? favourite : players[0];
      await this.api("POST", `tournaments/${code}/matches/${match}/settle`, { winner });
    }
    return tournament;
  }

  settleAll = (code, favourite) => until(async () => (await this.settle(code, favourite)).status === "finished");

  /** Returns a tournament once something holds of it. */
  tournamentOnce(code, holds) {
    return until(async () => {
      const tournament = await this.api("GET", `tournaments/${code}`);
      return holds(tournament) && tournament;
    }, holds);
  }

  /** Makes a tournament whose entrants never come, and returns its code. */
  async tournament(options, entrants) {
    const { tournament } = await this.api("POST", "tournaments", options);
    for (let n = 1; n <= entrants; n++) {
      await this.api("POST", `tournaments/${tournament}/players`, { name: `Player ${n}` }, entrantsToken(n));
    }
    return tournament;
  }
}
