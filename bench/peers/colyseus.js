// The benchmark's game on Colyseus, with nothing stored.
// Usage: node colyseus.js PORT tuned|default

import { Room, Server } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { afterMove, newGame } from "./rules.js";

const tuned = process.argv[3] === "tuned";
const Shared = schema({ view: "string" });

// A tuned room broadcasts each state at once, and has no schema. A default room keeps its state in
// a schema, whose changes Colyseus sends 20 times a second.
class Table extends Room {
  game = newGame(1);
  /** @type {string[]} */
  players = [];

  onCreate() {
    // A huge interval turns patches off. 0 or null would start a 60 Hz timer.
    if (tuned) this.patchRate = 2 ** 30;
    else this.state = new Shared();
    this.onMessage("move", (client, cell) => this.show(afterMove(this.game, "OX"[this.players.indexOf(client.sessionId)], cell)));
    this.onMessage("reset", () => this.show(newGame(this.game.game + 1)));
  }

  /** @param {import("@colyseus/core").Client} client */
  onJoin(client) {
    if (this.players.length < 2) this.players.push(client.sessionId);
  }

  /** @param {import("./rules.js").Game | null} game */
  show(game) {
    if (!game) return;
    this.game = game;
    // One short string is the cheapest thing for either way of sending.
    const view = `<${game.board}${game.game}>${game.turn}${game.status}`;
    if (tuned) this.broadcast("state", view);
    else Object.assign(this.state, { view });
  }
}

// The tuned server pings as seldom as tttd does.
const server = new Server({ transport: new WebSocketTransport(tuned ? { pingInterval: 20_000 } : {}), greet: false });
server.define("table", Table);
await server.listen(Number(process.argv[2]), "127.0.0.1");
