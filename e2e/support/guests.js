// Guests of an evening who need no page: they enter, come when called, and play at random.

import { randomInt, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";

export class Guest {
  token = randomUUID();
  /** While this is set, the guest makes no move. */
  isHesitating = false;
  #sockets = [];
  #room = "";

  constructor(server, name, thinkMS) {
    Object.assign(this, { server, name, thinkMS });
  }

  async enter(code) {
    this.player = (await this.server.api("POST", `tournaments/${code}/players`, { name: this.name }, this.token)).player;
    if (this.#sockets.length > 0) return;
    this.#open("me/ws", ({ call }) => {
      if (call?.room && call.room !== this.#room) this.#play(call.room);
    });
  }

  /** Calls a route of the pages' own about an evening, and ignores a refusal. */
  send = (code, path, body) => this.server.api("POST", `../screens/evenings/${code}/${path}`, body, this.token).catch(() => {});

  leave() {
    for (const socket of this.#sockets.splice(0)) socket.terminate();
  }

  #play(room) {
    this.#room = room;
    let marks = [];
    const socket = this.#open(`rooms/${room}/ws`, async (frame) => {
      if (frame.type === "welcome") ({ marks } = frame);
      if (frame.type !== "state" || !marks.includes(frame.turn)) return;
      do await sleep(this.thinkMS);
      while (this.isHesitating && socket.readyState === WebSocket.OPEN);
      const { game, ply, legal } = frame;
      socket.send(JSON.stringify({ type: "move", game, ply, cell: legal[randomInt(legal.length)] }), () => {});
    });
  }

  #open(path, onFrame) {
    const socket = new WebSocket(`ws://127.0.0.1:${this.server.port}/api/v1/${path}`);
    socket.on("error", () => {}); // the server is killed at the end
    socket.on("open", () => socket.send(JSON.stringify({ type: "join", token: this.token })));
    socket.on("message", (data) => onFrame(JSON.parse(data)));
    this.#sockets.push(socket);
    return socket;
  }
}
