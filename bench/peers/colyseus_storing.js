// Tuned Colyseus doing the same work as tttd: it syncs each move to disk, and then sends a state
// like tttd's, and an ack.
// Usage: node colyseus_storing.js PORT DIRECTORY

import { randomBytes, randomUUID } from "node:crypto";
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { afterMove, newGame } from "./rules.js";
import { openStore } from "./shared_batches.js";

/** @typedef {import("@colyseus/core").Client} Client */

const CELLS = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const DRAW = { winner: null, reason: "draw", line: [] }; // as every game of the benchmark ends
const store = openStore(`${process.argv[3]}/peer.db`);

class Table extends Room {
  game = newGame(1);
  gameID = randomUUID();
  seq = 0;
  draws = 0;
  /** @type {number[]} */
  moves = [];
  /** @type {object | null} */
  previous = null;
  /** @type {string[]} */
  players = [];
  /** @type {Record<string, object>} */
  seats = {};

  onCreate() {
    // A huge interval turns patches off. 0 or null would start a 60 Hz timer.
    this.patchRate = 2 ** 30;
    this.onMessage("move", (client, cell) => this.move(client, cell));
    this.onMessage("reset", () => this.reset());
  }

  /** @param {Client} client */
  onJoin(client) {
    const seat = "OX"[this.players.length];
    if (!seat) return;
    this.seats[seat] = { player: randomBytes(8).toString("hex"), name: "Brave Otter", online: true };
    this.players.push(client.sessionId);
  }

  /** @param {Client} client @param {number} cell */
  move(client, cell) {
    const game = afterMove(this.game, "OX"[this.players.indexOf(client.sessionId)], cell);
    if (!game) return;
    this.game = game;
    this.moves.push(cell);
    if (game.status === "finished") this.draws++;
    this.storeAndShow(client);
  }

  reset() {
    this.previous = { game_id: this.gameID, result: DRAW, reset_by: "O" };
    this.game = newGame(this.game.game + 1);
    this.gameID = randomUUID();
    this.moves = [];
    this.storeAndShow();
  }

  /** @param {Client} [mover] */
  storeAndShow(mover) {
    this.seq++;
    const state = JSON.stringify(this.view());
    store({
      room: this.roomId,
      record: JSON.stringify({ seq: this.seq, game: this.game.game, moves: this.moves }),
      ended: this.game.status === "finished" ? { id: this.gameID, record: state } : undefined,
      stored: () => {
        this.broadcast("state", state);
        mover?.send("ack", this.seq);
      },
    });
  }

  view() {
    const { game, board, turn, status } = this.game;
    const playing = status === "playing";
    return {
      type: "state",
      room: this.roomId,
      seq: this.seq,
      game,
      game_id: this.gameID,
      variant: "classic",
      width: 3,
      height: 3,
      k: 3,
      first: game % 2 ? "O" : "X",
      moves: this.moves,
      ply: this.moves.length,
      board,
      last: this.moves.at(-1) ?? null,
      legal: playing ? CELLS.filter((cell) => board[cell] === ".") : [],
      status,
      turn: playing ? turn : null,
      result: playing ? null : DRAW,
      previous: this.previous,
      offer: null,
      clock: null,
      seats: this.seats,
      score: { O: 0, X: 0, draws: this.draws },
      spectators: this.clients.length - this.players.length,
    };
  }
}

const server = new Server({ transport: new WebSocketTransport({ pingInterval: 20_000 }), greet: false });
server.define("table", Table);
await server.listen(Number(process.argv[2]), "127.0.0.1");
