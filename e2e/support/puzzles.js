import { entrantsToken } from "./server.js";

/** Returns a date's puzzle with a solution, which somebody else has been given as hints. */
export async function solutionOf(server, date) {
  const puzzle = await server.api("GET", `puzzles/daily?date=${date}`);
  const moves = [];
  while (moves.length < puzzle.win_in)
    moves.push((await server.api("POST", `../screens/puzzles/${puzzle.puzzle}/hints`, { moves }, entrantsToken(99))).cell);
  return { ...puzzle, solution: moves, wrong: puzzle.start.legal.find((cell) => cell !== moves[0]) };
}

/** Today's date on this machine, or that of a later day. */
export const localDate = (daysAhead = 0) => new Date(Date.now() + daysAhead * 86_400_000).toLocaleDateString("sv");
