// The benchmark's game on boardgame.io.
// Usage: node boardgame.js PORT

import { createRequire } from "node:module";
import { afterMove, newGame } from "./rules.js";

// The package's entry points are directories, which import cannot resolve.
const require = createRequire(import.meta.url);
/** @type {typeof import("boardgame.io/dist/types/packages/core.js")} */
const core = require("boardgame.io/core");
/** @type {typeof import("boardgame.io/dist/types/packages/server.js")} */
const server = require("boardgame.io/server");

/** @type {import("boardgame.io").Game<import("./rules.js").Game>} */
const game = {
  name: "table",
  setup: () => newGame(1),
  // The rules check the turn, which spares the framework's own events and undo history.
  turn: { activePlayers: core.ActivePlayers.ALL },
  disableUndo: true,
  moves: {
    move: ({ G, playerID }, cell) => afterMove(G, "OX"[Number(playerID)], cell) ?? core.INVALID_MOVE,
    reset: ({ G }) => newGame(G.game + 1),
  },
};

const listen = { port: Number(process.argv[2]), host: "127.0.0.1" };
server.Server({ games: [game], origins: [] }).run({ port: /** @type {never} */ (listen) });
