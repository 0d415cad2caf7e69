// A moment for each winner: of a match during a tournament, and of a game otherwise.

import { namesOf, otherMark } from "../lib/describe.js";
import { entrantName } from "../tournament/tables.js";

/** @typedef {{ key: string, name: string, other: string }} Win */

const CHEER_MS = 3500;

export class Cheers {
  /** @type {Set<string> | null} */
  #seen = null;
  /** @type {Win[]} */
  #waiting = [];
  /** @type {Win[]} */
  #showing = [];
  #until = 0;

  /**
   * @param {Wire.Wall} wall
   * @param {number} now
   * @param {number} together how many may share a moment, so that the wall does not fall behind
   */
  current(wall, now, together) {
    const wins = wall.tournament?.status === "running" ? matchWins(wall.tournament) : gameWins(wall.rooms);
    const fresh = wins.filter(({ key }) => this.#seen && !this.#seen.has(key));
    this.#seen = new Set(wins.map(({ key }) => key));
    this.#waiting = [...this.#waiting, ...fresh].slice(-64);
    if (now >= this.#until) {
      this.#showing = this.#waiting.splice(0, together);
      this.#until = this.#showing.length > 0 ? now + CHEER_MS : 0;
    }
    this.#waiting.unshift(...this.#showing.splice(together));
    return this.#showing;
  }
}

/** @param {Wire.Tournament} tournament @returns {Win[]} */
const matchWins = (tournament) =>
  tournament.matches
    .filter(({ winner, room }) => winner && room)
    .map(({ room, winner, players }) => ({
      key: room ?? "",
      name: entrantName(tournament, winner),
      other: entrantName(
        tournament,
        players.find((player) => player !== winner),
      ),
    }));

/**
 * The score tells of a win even if the board was cleared between two frames.
 * @param {Wire.RoomSummary[]} rooms
 * @returns {Win[]}
 */
const gameWins = (rooms) =>
  rooms.flatMap(({ room, score, players }) =>
    /** @type {const} */ (["O", "X"])
      .filter((mark) => score[mark] > 0)
      .map((mark) => ({
        key: `${room} ${mark} ${score[mark]}`,
        name: namesOf(players)[mark],
        other: namesOf(players)[otherMark(mark)],
      })),
  );
