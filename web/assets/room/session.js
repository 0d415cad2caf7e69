// This tab's connection to a room.

import { connect } from "../lib/connect.js";
import { movesMade } from "../lib/describe.js";
import { me, otherMe } from "../lib/identity.js";
import { browserStorage, tabStorage } from "../lib/storage.js";

const CHAT_LINES = 50;

/**
 * Whether the page was opened by a reload or by Back. A link, by contrast, asks for a seat afresh.
 */
function isRevisit() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return visit?.type !== "navigate";
}

/**
 * @typedef {object} Listener What a Session tells its page.
 * @property {(state: Wire.State, before: Wire.State | null) => void} onState
 * @property {(line: Wire.Chat) => void} onChat
 * @property {(error: unknown) => void} onRefusal a move or an act() has failed
 * @property {() => void} onChange anything may have changed, so the page should redraw
 */

/**
 * Joins a room, keeps the newest of what the server has sent, and sends commands. It draws nothing:
 * pages/room.js listens to it. Other modules only read its fields, except that clock_check.js
 * corrects the clocks, and chat.js clears chatAllowed.
 */
export class Session {
  /** @type {Wire.State | null} */
  state = null;
  /** When the state arrived, by performance.now(). */
  stateAt = 0;
  /** The sides that this tab plays: none, one or, on a shared device, both. @type {Wire.Mark[]} */
  marks = [];
  /** Whether this tab had a seat, and has none now. */
  lostSeat = false;
  /** Whether the seat was lost while the player was disconnected. */
  seatWasFreed = false;
  chatAllowed = false;
  /** @type {Wire.Chat[]} */
  chat = [];
  /**
   * Changes to how a speaker's lines are shown, by player id: a new name or face, or hidden lines.
   * @type {Map<string, Wire.Speaker>}
   */
  speakers = new Map();
  /** This player's place in the room's queue, from 1, or 0 if they are not queueing. */
  queuePosition = 0;
  /**
   * The crowd's newest tally, and when it arrived.
   * @type {{ frame: Wire.Votes, at: number } | null}
   */
  tally = null;
  /** This player's last vote, as the server confirmed it. @type {Wire.Voted | null} */
  voted = null;
  /**
   * A move that is drawn already, but not yet confirmed.
   * @type {{ game: number, ply: number, cell: number } | null}
   */
  pending = null;

  #listener;
  #watching;
  /** The storage key that is set if this tab plays as the browser's second player. */
  #sideKey;
  /** The storage key for "seated" or "watching", so that a reload comes back in the same role. */
  #roleKey;
  #joining = false;

  /** @param {string} code @param {boolean} watching @param {Listener} listener */
  constructor(code, watching, listener) {
    this.#listener = listener;
    this.#roleKey = `role.${code.toUpperCase()}`;
    this.wasWatching = isRevisit() && tabStorage.get(this.#roleKey) === "watching";
    this.#watching = watching || this.wasWatching;
    this.#sideKey = `otherSide.${code.toUpperCase()}`;
    this.identity = tabStorage.get(this.#sideKey) ? otherMe : me;
    this.socket = connect(() => `v1/rooms/${code}/ws`, {
      onOpen: () => this.#join(),
      onFrame: (frame) => this.#receive(frame),
      onConnection: () => {
        // If the move had reached the server, the new connection's state would have cleared it.
        if (this.online) this.#sendPending();
        listener.onChange();
      },
    });
  }

  get online() {
    return this.socket.connection === "online";
  }

  /** This device's side, or null if it has none or both. */
  get mark() {
    return this.marks.length === 1 ? (this.marks[0] ?? null) : null;
  }

  get canMove() {
    return this.online && !this.pending && this.marks.some((mark) => mark === this.state?.turn);
  }

  /**
   * Whether this tab has a seat, and the room allows its players the action.
   * @param {Wire.Action} action
   */
  may(action) {
    return this.marks.length > 0 && Boolean(this.state?.actions.includes(action));
  }

  /** Whether this player has a seat, even if this tab only watches. */
  get holdsSeat() {
    return [this.state?.seats.O, this.state?.seats.X].some((seat) => seat?.player === this.identity.player);
  }

  /** Whether this device's side has made a move in this game. */
  get hasMoved() {
    if (!this.state) return false;
    const { ply, first } = this.state;
    const madeLast = this.marks.some((mark) => (mark === first) === (ply % 2 === 1));
    return this.marks.length > 0 && movesMade(this.state) > (madeLast ? 0 : 1);
  }

  /** The time that this device's side has left for its move, or Infinity if no time is running. */
  get msLeft() {
    const { state, mark } = this;
    if (!state || !mark || state.turn !== mark) return Number.POSITIVE_INFINITY;
    const left = (state.clock?.running === mark ? state.clock[mark] : state.due_ms) ?? Number.POSITIVE_INFINITY;
    return left - (performance.now() - this.stateAt);
  }

  /** Whether a game is in play, and has a move that a restart would lose. */
  get isUnderWay() {
    return this.state?.status === "playing" && movesMade(this.state) > 0;
  }

  /** Draws a move at once, as pending, and sends it. @param {number} cell */
  move(cell) {
    if (!this.state || !this.canMove) return;
    this.pending = { game: this.state.game, ply: this.state.ply, cell };
    this.#sendPending();
    this.#listener.onChange();
  }

  /**
   * Sends a command about the game on the screen. A failure goes to onRefusal, and never rejects.
   * @param {Wire.Command} command
   */
  act(command) {
    return this.socket.send({ game: this.state?.game, ...command }).catch(this.#listener.onRefusal);
  }

  /** @param {string} name */
  async rename(name) {
    await this.socket.send({ type: "rename", name });
    Object.assign(this.identity, { name: name.trim(), hasMadeUpName: false });
    this.#listener.onChange();
  }

  /** Reconnects as this browser's second player, who can take the other seat. */
  playOtherSide() {
    tabStorage.set(this.#sideKey, "yes");
    this.identity = otherMe;
    this.marks = [];
    tabStorage.set(this.#roleKey, "");
    this.socket.reconnect();
  }

  #join() {
    const { token, name } = this.identity;
    // Somebody in the queue joins as a player, to take any seat that the queue gave them meanwhile.
    // That is safe, as a room with a queue gives a latecomer no other seat.
    const as = this.#watching && !this.queuePosition ? "spectator" : "player";
    this.#joining = true;
    this.chat = []; // the server sends the recent lines again
    this.speakers.clear();
    this.tally = this.voted = null; // a restart of the server loses the open vote
    this.socket.send({ type: "join", token, name_if_new: name, as, hidden: document.hidden }).catch((error) => {
      if (error.reason === "erased" && this.identity === otherMe) otherMe.forget();
      if (!["bad_name", "too_long"].includes(error.code)) return;
      this.identity.name = "";
      this.#join();
    });
  }

  /** @param {string} player */
  #forgetLinesOf(player) {
    this.chat = this.chat.filter((line) => line.player !== player);
    this.speakers.delete(player);
  }

  #sendPending() {
    const move = this.pending;
    if (!move) return;
    this.socket.send({ type: "move", ...move }).catch((error) => {
      // A move that is still pending is sent again on reconnecting.
      if (error.code === "offline") return;
      if (this.pending === move) this.pending = null;
      this.#listener.onRefusal(error);
    });
  }

  /** @param {Wire.Welcome} welcome */
  #takeWelcome({ marks, chat, player, place = 0 }) {
    const watches = marks.length === 0;
    // The last seat is also stored for the whole browser, as the tab may have been closed since.
    const wasLastSeat = browserStorage.get("lastSeat") === this.#roleKey;
    const wasSeated = wasLastSeat || tabStorage.get(this.#roleKey) === "seated";
    if (wasLastSeat || !watches) browserStorage.set("lastSeat", watches ? "" : this.#roleKey);
    this.lostSeat = watches && (this.lostSeat || this.marks.length > 0);
    this.seatWasFreed = watches && (this.seatWasFreed || (wasSeated && this.#joining));
    tabStorage.set(this.#roleKey, watches ? "watching" : "seated");
    // A spectator reconnects as a spectator, and is not dropped into a free seat.
    this.#watching = watches;
    this.#joining = false;
    this.marks = marks;
    this.chatAllowed = chat;
    this.identity.player = player;
    this.queuePosition = place;
  }

  /** @param {Wire.Frame} frame */
  #receive(frame) {
    if (frame.type === "welcome") {
      this.#takeWelcome(frame);
    } else if (frame.type === "votes") {
      this.tally = { frame, at: performance.now() };
    } else if (frame.type === "voted") {
      this.voted = frame;
    } else if (frame.type === "chat") {
      // A hidden speaker who speaks again was erased and is now a newcomer, so the old lines go.
      if (this.speakers.get(frame.player)?.hidden) this.#forgetLinesOf(frame.player);
      this.chat = [...this.chat.slice(1 - CHAT_LINES), frame];
      this.#listener.onChat(frame);
    } else if (frame.type === "speaker") {
      this.speakers.set(frame.player, frame);
    } else if (frame.type === "state") {
      const before = this.state;
      this.state = frame;
      this.stateAt = performance.now();
      const { game, ply } = this.pending ?? {};
      if (game !== frame.game || ply !== frame.ply || frame.status !== "playing") this.pending = null;
      this.#listener.onState(frame, before);
    }
    this.#listener.onChange();
  }
}
