// Plays one game with a random legal move each turn.
//
//   npm ci && node bot.js http://localhost:8080 ROOM

import WebSocket from "ws";

/**
 * The part to improve. The state has the board, and whose turn it is.
 * @param {Wire.State} state
 */
const choose = ({ legal }) => legal[Math.floor(Math.random() * legal.length)];

const [server, room] = process.argv.slice(2);
if (!server || !room) throw new Error("usage: node bot.js SERVER ROOM");

const socket = new WebSocket(`${server.replace(/^http/, "ws").replace(/\/$/, "")}/api/v1/rooms/${room}/ws`);
/** @param {Wire.Command} command */
const send = (command) => socket.send(JSON.stringify(command));

/** @type {Wire.Mark[]} */
let marks = [];
let answered = -1;

socket.on("open", () => send({ type: "join", name: "JS bot" }));
socket.on("message", (data) => {
  /** @type {Wire.Frame} */
  const frame = JSON.parse(String(data));
  if (frame.type === "welcome") marks = frame.marks;
  if (frame.type === "error") console.error(`${frame.code}: ${frame.message}`);
  if (frame.type !== "state") return;

  if (frame.result) {
    console.log(`Game over: ${frame.board} (${frame.result.reason})`);
    socket.close();
  } else if (frame.turn && marks.includes(frame.turn) && frame.seq > answered) {
    answered = frame.seq; // a state comes again when somebody arrives or leaves
    send({ type: "move", game: frame.game, ply: frame.ply, cell: choose(frame) });
  }
});
