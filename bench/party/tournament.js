import { randomUUID } from "node:crypto";
import { until } from "./measure.js";
import { newPlayer, sit } from "./players.js";

/**
 * @import { Player, Script } from "./players.js"
 * @import { Server } from "./server.js"
 * @typedef {(match: Wire.Match, place: number, places: number) => Script} ScriptFor
 */

const ORGANISER = randomUUID();

/** A tournament with scripted entrants. One socket follows the tournament for all of them. */
export class Tournament {
  #server;
  #round = 0;
  /**
   * The scripted entrants, by public id.
   * @type {Map<string, Player>}
   */
  #entrants = new Map();
  /**
   * For each room in play, the functions that make its scripted players leave.
   * @type {Map<string, (() => void)[]>}
   */
  #seats = new Map();

  /** @param {Server} server @param {string} code */
  constructor(server, code) {
    this.#server = server;
    this.code = code;
    this.path = `tournaments/${code}`;
  }

  /** @param {Server} server @param {number} entrants @param {Wire.TournamentOptions} options */
  static async open(server, entrants, options) {
    /** @type {Wire.TournamentInvite} */
    const invite = await server.api("POST", "tournaments", options, ORGANISER);
    const tournament = new Tournament(server, invite.tournament);
    for (let number = 1; number <= entrants; number++) {
      const entrant = newPlayer(number);
      /** @type {Wire.Identity} */
      const { player } = await server.api("POST", `${tournament.path}/players`, { name: entrant.name }, entrant.token);
      tournament.#entrants.set(player, entrant);
    }
    return tournament;
  }

  /** @returns {Promise<Wire.Tournament>} */
  read() {
    return this.#server.api("GET", this.path);
  }

  /** @param {"start" | "pause"} action */
  async organise(action) {
    await this.#server.api("POST", `${this.path}/${action}`, {}, ORGANISER);
  }

  /**
   * Starts the tournament, and takes the scripted entrants to each of their matches.
   * @param {ScriptFor} scriptFor
   */
  async play(scriptFor) {
    this.#server.follow(`${this.path}/ws`, (frame) => {
      if (frame.type !== "tournament") return;
      this.#round = frame.round;
      this.#leaveFinished(frame);
      this.#joinNew(frame, scriptFor);
    });
    await this.organise("start");
  }

  /**
   * Waits until a round has begun.
   * @param {number} round
   */
  async reach(round) {
    while (this.#round < round) {
      const next = this.#round + 1;
      await until(`round ${next}`, () => this.#round >= next);
    }
  }

  /** @param {Wire.Tournament} tournament */
  #leaveFinished({ matches }) {
    for (const [room, seats] of this.#seats) {
      if (matches.some((match) => match.room === room && match.status !== "finished")) continue;
      for (const leave of seats) leave();
      this.#seats.delete(room);
    }
  }

  /** @param {Wire.Tournament} tournament @param {ScriptFor} scriptFor */
  #joinNew({ matches, round }, scriptFor) {
    const current = matches.filter((match) => match.round === round && match.players.length === 2);
    for (const [place, match] of current.entries()) {
      const { room, status, players } = match;
      if (!room || status === "finished" || this.#seats.has(room)) continue;
      const scripted = players.flatMap((player) => this.#entrants.get(player) ?? []);
      const seats = scripted.map((entrant) => sit(this.#server, room, entrant, scriptFor(match, place, current.length)));
      this.#seats.set(room, seats);
    }
  }
}
