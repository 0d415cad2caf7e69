// What the home page receives while listed games are played.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { perSecond, rateOf } from "./measure.js";
import { expectListed, launch, openPhone } from "./pages.js";
import { listedGames, MOVE_MS, played, steadily } from "./players.js";
import { Server } from "./server.js";

const GAMES = 20;
const WINDOW_MS = 60_000;

/** @param {string} binary */
export async function homeTraffic(binary) {
  const server = await new Server(binary).start();
  const rooms = await listedGames(server, GAMES, {}, (place) => ({
    ...steadily(place, GAMES),
    onEnd: (_, send) => setTimeout(send, MOVE_MS, { type: "reset" }),
  }));
  const browser = await launch();
  const phone = await openPhone(browser, server, "/");
  await expectListed(phone.page, rooms);

  const byteRate = rateOf(phone.received);
  const moveRate = rateOf(() => played.moves);
  await sleep(WINDOW_MS);
  const bytes = byteRate();
  const moves = moveRate();

  // One second in eight goes to starting the next game.
  assert(moves > 0.75 * GAMES, `the games made only ${moves} moves a second`);
  await expectListed(phone.page, rooms);
  await browser.close();
  await server.kill();
  return [
    {
      measure: `Received by the home page, with ${GAMES} listed games in play`,
      result: `${perSecond(bytes)}, at ${moves.toFixed(1)} moves a second`,
    },
  ];
}
