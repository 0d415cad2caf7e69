// Scripted players, which cost the machine far less than pages do.

import { randomUUID } from "node:crypto";

/**
 * @import { Server } from "./server.js"
 * @typedef {{ name: string, token: string }} Player
 * @typedef {(state: Wire.State, send: (command: Wire.Command) => void) => void} Reaction
 * @typedef {{ onTurn: Reaction, onEnd?: Reaction, arriveMs?: number }} Script
 */

export const MOVE_MS = 1000;

// The moves of one game of each length, so that rooms do not all finish together.
const GAMES = [
  [0, 3, 1, 4, 2],
  [0, 3, 1, 4, 8, 5],
  [4, 1, 0, 8, 6, 2, 3],
  [0, 4, 8, 1, 7, 6, 5, 2],
  [4, 0, 2, 6, 3, 5, 1, 7, 8],
];

/** Counts the moves that scripted players have sent. A refused move would end the run. */
export const played = { moves: 0 };

/** @param {number} number @returns {Player} */
export const newPlayer = (number) => ({ name: `Player ${number}`, token: randomUUID() });

/**
 * Returns a script that makes a move a second. The rooms start at even intervals within a second,
 * as people do not move in step.
 * @param {number} place which room this is
 * @param {number} places how many there are
 * @returns {Script}
 */
export function steadily(place, places) {
  return {
    arriveMs: (MOVE_MS * place) / places,
    onTurn({ game, ply }, send) {
      const cells = GAMES[(place + game) % GAMES.length];
      setTimeout(send, MOVE_MS, { type: "move", cell: cells?.[ply] });
    },
  };
}

/**
 * Joins a room as a player who follows a script, and returns a function that leaves the room.
 * @param {Server} server
 * @param {string} room
 * @param {Player} player
 * @param {Script} script
 */
export function sit(server, room, player, { onTurn, onEnd, arriveMs = 0 }) {
  /** @type {Wire.Mark[]} */
  let marks = [];
  let seen = "";
  const socket = server.follow(`rooms/${room}/ws`, (frame) => {
    if (frame.type === "welcome") marks = frame.marks;
    if (frame.type !== "state") return;
    const { game, ply, status, turn } = frame;
    const position = `${game} ${ply} ${status}`;
    if (position === seen) return; // a state comes again when somebody arrives or leaves
    seen = position;
    if (status === "finished") onEnd?.(frame, (command) => send({ ...command, game }));
    if (turn && marks.includes(turn)) onTurn(frame, (command) => send({ ...command, game, ply }));
  });

  /** @param {Wire.Command} command */
  function send(command) {
    if (socket.readyState !== WebSocket.OPEN) return;
    if (command.type === "move") played.moves++;
    socket.send(JSON.stringify(command));
  }

  socket.onopen = () => setTimeout(send, arriveMs, { type: "join", ...player });
  return () => {
    socket.onclose = null;
    socket.close();
  };
}

/**
 * Makes listed rooms with two players in each, and returns their codes.
 * @param {Server} server
 * @param {number} count
 * @param {Wire.Options} options
 * @param {(place: number) => Script} scriptFor
 */
export async function listedGames(server, count, options, scriptFor) {
  const rooms = [];
  for (let place = 0; place < count; place++) {
    /** @type {Wire.Invite} */
    const { room } = await server.api("POST", "rooms", { ...options, listed: true });
    sit(server, room, newPlayer(2 * place + 1), scriptFor(place));
    sit(server, room, newPlayer(2 * place + 2), scriptFor(place));
    rooms.push(room);
  }
  return rooms;
}
