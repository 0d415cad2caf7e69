// This tab's place in a room: the newest state, and the way to change it. It draws nothing.

import { connect } from "../lib/connect.js";
import { movesMade } from "../lib/describe.js";
import { me, otherMe } from "../lib/identity.js";
import { browserStorage, tabStorage } from "../lib/storage.js";

const CHAT_LINES = 50;

/** Whether the page has come by a reload or by Back, and not by a link, which asks for a seat afresh. */
function isRevisit() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return visit?.type !== "navigate";
}

/**
 * @typedef {object} Listener
 * @property {(state: Wire.State, before: Wire.State | null) => void} onState
 * @property {(line: Wire.Chat) => void} onChat
 * @property {(error: unknown) => void} onRefusal
 * @property {() => void} onChange
 */

export class Session {
  /** @type {Wire.State | null} */
  state = null;
  /** When the state arrived, by performance.now(). */
  stateAt = 0;
  /** @type {Wire.Mark[]} */
  marks = [];
  /** Whether this tab had a seat, and has none now. */
  lostSeat = false;
  /** Whether that happened while it was away. */
  seatWasFreed = false;
  chatAllowed = false;
  /** @type {Wire.Chat[]} */
  chat = [];
  /** How the host has changed the way that somebody's lines are shown. @type {Map<string, Wire.Speaker>} */
  speakers = new Map();
  /** In the queue, from 1, or 0. */
  queuePosition = 0;
  /** The crowd's newest tally, and when it arrived. @type {{ frame: Wire.Votes, at: number } | null} */
  tally = null;
  /** @type {Wire.Voted | null} */
  voted = null;
  /** A move that is drawn already, but not yet confirmed. @type {{ game: number, ply: number, cell: number } | null} */
  pending = null;

  #listener;
  #watching;
  #sideKey;
  /** Under it the tab keeps "seated" or "watching", so that a reload comes back as what it was. */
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
        // The fresh state has cleared a move that did arrive, so this one did not.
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

  /** Whether this device has a seat, in a room that allows its players an action. @param {Wire.Action} action */
  may(action) {
    return this.marks.length > 0 && Boolean(this.state?.actions.includes(action));
  }

  /** Whether this player has a seat, even if this tab only watches. */
  get holdsSeat() {
    return [this.state?.seats.O, this.state?.seats.X].some((seat) => seat?.player === this.identity.player);
  }

  /** Whether this device's side has a move in the game. */
  get hasMoved() {
    if (!this.state) return false;
    const { ply, first } = this.state;
    const madeLast = this.marks.some((mark) => (mark === first) === (ply % 2 === 1));
    return this.marks.length > 0 && movesMade(this.state) > (madeLast ? 0 : 1);
  }

  /** The time that this device's side has left for its move, or Infinity if none runs. */
  get msLeft() {
    const { state, mark } = this;
    if (!state || !mark || state.turn !== mark) return Number.POSITIVE_INFINITY;
    const left = (state.clock?.running === mark ? state.clock[mark] : state.due_ms) ?? Number.POSITIVE_INFINITY;
    return left - (performance.now() - this.stateAt);
  }

  /** Whether there is a game in play with a move to lose. */
  get isUnderWay() {
    return this.state?.status === "playing" && movesMade(this.state) > 0;
  }

  /** @param {number} cell */
  move(cell) {
    if (!this.state || !this.canMove) return;
    this.pending = { game: this.state.game, ply: this.state.ply, cell };
    this.#sendPending();
    this.#listener.onChange();
  }

  /**
   * Sends a command about the game on the screen, and reports a refusal.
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

  /** Comes back as this browser's second player. */
  playOtherSide() {
    tabStorage.set(this.#sideKey, "yes");
    this.identity = otherMe;
    this.marks = [];
    tabStorage.set(this.#roleKey, "");
    this.socket.reconnect();
  }

  #join() {
    const { token, name } = this.identity;
    // The queue may have given this player a seat meanwhile, and gives no other one to a latecomer.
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
      if (error.code === "offline") return; // it is sent again if it is still wanted
      if (this.pending === move) this.pending = null;
      this.#listener.onRefusal(error);
    });
  }

  /** @param {Wire.Welcome} welcome */
  #takeWelcome({ marks, chat, player, place = 0 }) {
    const watches = marks.length === 0;
    // The last seat is kept for the whole browser too, as its tab may have been closed.
    const wasLastSeat = browserStorage.get("lastSeat") === this.#roleKey;
    const wasSeated = wasLastSeat || tabStorage.get(this.#roleKey) === "seated";
    if (wasLastSeat || !watches) browserStorage.set("lastSeat", watches ? "" : this.#roleKey);
    this.lostSeat = watches && (this.lostSeat || this.marks.length > 0);
    this.seatWasFreed = watches && (this.seatWasFreed || (wasSeated && this.#joining));
    tabStorage.set(this.#roleKey, watches ? "watching" : "seated");
    // Somebody who is watching stays so when they reconnect, and is not dropped into a seat.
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
      // Somebody whose lines are hidden can announceChange again only as a newcomer, after being erased.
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
