// A websocket that notices its own death and comes back by itself. It knows nothing of the page.

const FIRST_RETRY_MS = 250;
const SLOWEST_RETRY_MS = 2500;
const PING_EVERY_MS = 7000;
const ANSWER_WITHIN_MS = 5000;
const ANSWER_ON_WAKE_MS = 2000;
const SLOW_ANSWER_MS = 1000;

/**
 * @typedef {"connecting" | "online" | "offline" | "ended"} Connection
 * @typedef {object} Listener
 * @property {number} [pingEveryMS]
 * @property {() => void} [onOpen]
 * @property {(frame: Wire.Frame) => void} onFrame
 * @property {() => void} onConnection
 */

export class Socket {
  /** @type {Connection} */
  connection = "connecting";
  /** Why the server last turned this socket away. @type {Wire.Error | null} */
  refusal = null;
  /** It is called when frames may have been held up on their way. @type {() => void} */
  onSlowAnswer = () => {};

  #url;
  #listener;
  /** @type {WebSocket | null} */
  #ws = null;
  #failures = 0;
  #lastID = 0;
  /** @type {Map<number | string, (error?: unknown) => void>} */
  #pending = new Map();
  /** Fires when the server has been silent for too long, or it is time to try again. */
  #deadlineTimer = 0;
  /** It pings even while frames come, so that the server hears of it through a proxy that eats control frames. */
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
   * Resolves on the ack. Rejects on a refusal, or if the connection is lost first.
   * @param {Wire.Command | { type: "follow" | "unfollow", screen: string }} command
   * @param {() => void} [onAnswer] is called first in every case, and before the next frame is read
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

  /** Call it when the device may have slept: a dead socket can look open, and a backoff can be long. */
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

  /** Lets go until the next {@link check}. */
  suspend() {
    if (this.connection === "ended") return;
    this.#disconnect();
    this.connection = "offline";
  }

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
    // A welcome is not enough to go online on, as the board may still be the old one.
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

  /** @param {number} closeCode */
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
