// A websocket that detects a dead connection and reconnects. It knows nothing of the page, whose
// events connect.js passes on.

const FIRST_RETRY_MS = 250;
const SLOWEST_RETRY_MS = 2500;
const PING_EVERY_MS = 7000;
const ANSWER_WITHIN_MS = 5000;
const ANSWER_ON_WAKE_MS = 2000;
const SLOW_ANSWER_MS = 1000;

/**
 * @typedef {"connecting" | "online" | "offline" | "ended"} Connection An "offline" socket will
 *   connect again, and an "ended" socket will not.
 * @typedef {object} Listener
 * @property {number} [pingEveryMS]
 * @property {() => void} [onOpen] is called each time that a websocket opens
 * @property {(frame: Wire.Frame) => void} onFrame gets every frame except acks and errors
 * @property {() => void} onConnection is called when `connection` changes, except by suspend and
 *   close
 */

/**
 * A connection to the server that matches commands with their answers, pings, and reconnects with
 * exponential backoff. Only the Socket changes `connection` and `refusal`.
 */
export class Socket {
  /** @type {Connection} */
  connection = "connecting";
  /** Why the server last refused this socket. @type {Wire.Error | null} */
  refusal = null;
  /** Called after a slow answer, when other frames may have been delayed too. @type {() => void} */
  onSlowAnswer = () => {};

  #url;
  #listener;
  /** @type {WebSocket | null} */
  #ws = null;
  #failures = 0;
  #lastID = 0;
  /**
   * For each unanswered command, by id, the function that settles its promise.
   * @type {Map<number | string, (error?: unknown) => void>}
   */
  #pending = new Map();
  /** Fires when the server has been silent for too long, or when it is time to reconnect. */
  #deadlineTimer = 0;
  /**
   * Pings even while frames arrive, so that the server hears from the client through a proxy that
   * drops control frames.
   */
  #pingTimer = 0;
  /** When the oldest unanswered frame was sent, or 0. */
  #askedAt = 0;

  /** @param {() => string} url @param {Listener} listener */
  constructor(url, listener) {
    this.#url = url;
    this.#listener = listener;
    this.#connect();
  }

  /**
   * Sends a command, and resolves on its ack. Rejects with the server's error, or with the code
   * "offline" if there is no connection or it is lost first.
   * @param {Wire.Command | { type: "follow" | "unfollow", screen: string }} command
   * @param {() => void} [onAnswer] is called just before the promise settles either way, and before
   *   the next frame is read
   * @returns {Promise<void>}
   */
  send(command, onAnswer = () => {}) {
    return new Promise((resolve, reject) => {
      /** @param {unknown} [error] */
      const settle = (error) => {
        onAnswer();
        if (error) reject(error);
        else resolve();
      };
      if (this.#ws?.readyState !== WebSocket.OPEN) return settle({ code: "offline" });
      this.#pending.set(++this.#lastID, settle);
      this.#ws.send(JSON.stringify({ ...command, id: this.#lastID }));
      if (!this.#deadlineTimer) this.#expectAnswer(ANSWER_WITHIN_MS);
    });
  }

  /**
   * Tests the connection, or reconnects at once. Call it when the device may have slept: a dead
   * socket can look open, and a backoff can be long.
   */
  check() {
    if (this.connection === "online") this.#ping(ANSWER_ON_WAKE_MS);
    else if (this.connection === "offline") this.reconnect();
  }

  reconnect() {
    this.#disconnect();
    this.#failures = 0;
    if (this.connection !== "offline") this.#setConnection("connecting");
    this.#connect();
  }

  /** Disconnects until the next {@link check}. */
  suspend() {
    if (this.connection === "ended") return;
    this.#disconnect();
    this.connection = "offline";
  }

  /** Disconnects for good. */
  close() {
    this.#disconnect();
    this.connection = "ended";
  }

  #connect() {
    const ws = new WebSocket(this.#url());
    this.#ws = ws;
    ws.onopen = () => this.#listener.onOpen?.();
    ws.onmessage = (event) => this.#receive(JSON.parse(event.data));
    ws.onclose = (event) => this.#handleLoss(event.code);
    this.#expectAnswer(ANSWER_WITHIN_MS);
    this.#pingTimer = setInterval(
      () => this.#deadlineTimer || this.#ping(ANSWER_WITHIN_MS),
      this.#listener.pingEveryMS ?? PING_EVERY_MS,
    );
  }

  /** @param {Wire.Frame} frame */
  #receive(frame) {
    this.#setDeadline(0);
    if (this.#askedAt && performance.now() - this.#askedAt > SLOW_ANSWER_MS) this.onSlowAnswer();
    this.#askedAt = 0;

    if (frame.type === "ack" || frame.type === "error") {
      const waiting = this.#pending.get(frame.id ?? 0);
      this.#pending.delete(frame.id ?? 0);
      if (frame.type === "ack") return waiting?.();
      if (!waiting || this.connection !== "online") this.refusal = frame;
      return waiting?.(frame);
    }
    // A welcome is not enough to go online, as the page still shows the old board.
    const goesOnline = frame.type !== "welcome" && frame.type !== "pong" && this.connection !== "online";
    if (goesOnline) {
      this.#failures = 0;
      this.refusal = null;
      this.connection = "online";
    }
    this.#listener.onFrame(frame);
    if (goesOnline) this.#listener.onConnection();
  }

  /** @param {number} withinMS */
  #ping(withinMS) {
    this.#ws?.send('{"type":"ping"}');
    this.#expectAnswer(withinMS);
  }

  /** @param {number} withinMS */
  #expectAnswer(withinMS) {
    this.#askedAt ||= performance.now();
    this.#setDeadline(setTimeout(() => this.#handleLoss(0), withinMS));
  }

  /** @param {number} timer */
  #setDeadline(timer) {
    clearTimeout(this.#deadlineTimer);
    this.#deadlineTimer = timer;
  }

  /**
   * Schedules the next attempt to connect, unless the close code (4500 to 4999) forbids that.
   * @param {number} closeCode
   */
  #handleLoss(closeCode) {
    this.#disconnect();
    if (closeCode >= 4500 && closeCode <= 4999) return this.#setConnection("ended");
    // Jitter keeps a room full of phones from all coming back at once.
    const delay = Math.min(SLOWEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++) * (0.5 + Math.random());
    this.#setDeadline(setTimeout(() => this.#connect(), Math.max(delay, this.refusal?.retry_ms ?? 0)));
    this.#setConnection("offline");
  }

  #disconnect() {
    this.#setDeadline(0);
    clearInterval(this.#pingTimer);
    this.#askedAt = 0;
    if (this.#ws) {
      this.#ws.onopen = this.#ws.onmessage = this.#ws.onclose = null;
      this.#ws.close();
      this.#ws = null;
    }
    for (const waiting of this.#pending.values()) waiting({ code: "offline" });
    this.#pending.clear();
  }

  /** @param {Connection} connection */
  #setConnection(connection) {
    this.connection = connection;
    this.#listener.onConnection();
  }
}
