import { entrantsToken } from "../../support/server.js";
import { assertAccessible, cell, PHONE, press, sees } from "../support/browser.js";
import { scenario } from "../support/suite.js";

/** Gomoku's cells in an order that makes no line. */
function* harmlessCells() {
  for (let row = 0; row < 15; row += 2) for (let column = 0; column < 15; column += 2) yield row * 15 + column;
}

/**
 * Ana moves, and leaves for a page. Her opponent moves. It returns once she is back at the board,
 * after whatever is done meanwhile.
 */
async function leaveFor(url, { ana, opponent, cells, room, before, meanwhile }) {
  const own = cell(ana, cells.next().value);
  await sees(ana, "Your turn");
  await own.click();
  await own.and(ana.locator("[data-mark]")).waitFor();
  await ana.goto(url);
  await ana.locator("main > *").first().waitFor();
  await before?.();
  await opponent.send({ type: "move", cell: cells.next().value });
  await meanwhile?.();
  await ana.waitForURL(room);
}

scenario("a player who leaves a timed game for any other page is brought back", async ({ server, person }) => {
  const [winner] = await server.ratedGame();
  const [{ game_id }] = (await server.api("GET", `players/${winner}/games`)).games;
  const cup = await server.tournament({}, 2);
  const room = await server.room({ variant: "gomoku", clock: { initial_ms: 3_600_000 } });
  const ana = await person(room, { name: "Ana", viewport: PHONE.viewport });
  await sees(ana, "Waiting for an opponent");
  const game = { ana, room, opponent: await server.join(room, "Bo"), cells: harmlessCells() };

  const pages = ["", "me", "leaderboard", "tournaments", "t/new", "wall", "learn/ultimate", "no/such/page"];
  pages.push(
    `g/${game_id}`,
    `p/${winner}`,
    `rival/${winner}`,
    `t/${cup}`,
    `print/${cup}`,
    `r/${(await server.room()).slice(-6)}`,
  );
  for (const page of pages) await leaveFor(`${server.url}/${page}`, game);

  await leaveFor(`${server.url}/me`, {
    ...game,
    before: () => press(ana, "Name and face"),
    async meanwhile() {
      await ana.locator("dialog[open] .banner ttt-clock").waitFor();
      await assertAccessible(ana);
      await press(ana, "Go to the game");
    },
  });
});

scenario("a player is taken from the host's pages too, and from a dialog, when time is short", async ({ server, person }) => {
  const code = await server.tournament({ options: { variant: "gomoku" }, openings: "none", no_show_ms: 20_000 }, 1);
  const ana = await person(`${server.url}/t/${code}`, { name: "Ana" });
  await press(ana, "Enter");
  await sees(ana, "You are entered");
  const [match] = (await server.api("POST", `tournaments/${code}/start`)).matches;
  const room = `${server.url}/r/${match.room}`;
  const game = { ana, room, opponent: await server.join(room, "Player 1", entrantsToken(1)), cells: harmlessCells() };
  await ana.locator("ttt-board[data-status=playing]").waitFor();
  if (match.players[0] === game.opponent.player) await game.opponent.send({ type: "move", cell: game.cells.next().value });

  for (const page of ["host", "remote"]) await leaveFor(`${server.url}/${page}`, game);
  await leaveFor(`${server.url}/me`, { ...game, before: () => press(ana, "Name and face") });
});
