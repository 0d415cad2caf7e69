// Feeds: live data that the server pushes to a page. The server calls each kind of data a screen,
// and all of a page's feeds share one socket.

import { connect } from "./connect.js";

/**
 * @typedef {object} FollowFields
 * @property {string} [query]
 * @property {string} [token]
 * @property {string} [name_if_new]
 * @property {boolean} [hidden]
 */

/**
 * The socket that the feeds share pings less often than a room's, as nobody's clock depends on it.
 */
const PING_EVERY_MS = 20_000;
const RETRY_MS = 1000;

/** @type {Map<string, Feed<any>>} */
const feeds = new Map();
/** @type {import("./socket.js").Socket | null} */
let opened = null;

/** Returns the socket that the feeds share, and opens it on first use. */
export function pageSocket() {
  opened ??= connect(() => "screens", {
    pingEveryMS: PING_EVERY_MS,
    onOpen() {
      for (const feed of feeds.values()) {
        // Socket.suspend does not tell its listener
        feed.noteConnection();
        feed.follow();
      }
    },
    onFrame(frame) {
      if (frame.type === "screen_failed") feeds.get(frame.screen)?.fail(frame);
      else feeds.get(frame.type.replace("_screen", ""))?.receive(frame);
    },
    onConnection() {
      for (const feed of feeds.values()) feed.noteConnection();
    },
  });
  return opened;
}

/**
 * Subscribes to one screen (a live view that the server pushes), and keeps its newest frame in
 * `latest`. Each frame is complete, so none needs merging. A page has at most one Feed for a
 * screen. Only pageSocket calls receive, fail and noteConnection from outside.
 * @template {Wire.Screen} T
 */
export class Feed {
  /** @type {T | null} */
  latest = null;
  /** When the latest frame arrived, by performance.now(). */
  latestAt = 0;

  #screen;
  #request;
  #onChange;
  /** How many follow commands await an answer. Until then, frames are for an older query. */
  #unacked = 0;
  /** Whether a frame has arrived since the socket was last offline. */
  #isCurrent = false;
  /** @type {Wire.Error | null} */
  #refusal = null;
  #retry = 0;

  /**
   * @param {string} screen
   * @param {() => void} onChange
   * @param {() => FollowFields} [request] returns the fields of each follow command
   */
  constructor(screen, onChange, request = () => ({})) {
    this.#screen = screen;
    this.#request = request;
    this.#onChange = onChange;
    feeds.set(screen, this);
    this.follow();
  }

  /** Why the server last refused this feed or the whole socket, or null. */
  get refusal() {
    return this.#refusal ?? pageSocket().refusal;
  }

  /** @returns {import("./socket.js").Connection} */
  get connection() {
    const { connection } = pageSocket();
    if (this.#refusal) return isTemporary(this.#refusal) ? "offline" : "ended";
    if (connection !== "online") return connection;
    if (this.#isCurrent) return "online";
    return this.latest ? "offline" : "connecting";
  }

  /** Asks the server to send this feed's frames. Call it again when the query has changed. */
  follow() {
    clearTimeout(this.#retry);
    const onAnswer = () => this.#unacked--;
    this.#unacked++;
    pageSocket()
      .send({ type: "follow", screen: this.#screen, ...this.#request() }, onAnswer)
      .catch((error) => {
        if (error.code === "offline") return; // every feed follows again when the socket opens
        if (isTemporary(error)) this.#retry = setTimeout(() => this.follow(), error.retry_ms ?? RETRY_MS);
        this.fail(error);
      });
  }

  close() {
    clearTimeout(this.#retry);
    feeds.delete(this.#screen);
    pageSocket()
      .send({ type: "unfollow", screen: this.#screen })
      .catch(() => {}); // a socket that is lost follows nothing
  }

  /** @param {T} frame */
  receive(frame) {
    if (this.#unacked > 0) return;
    this.latest = frame;
    this.latestAt = performance.now();
    this.#isCurrent = true;
    this.#refusal = null;
    this.#onChange();
  }

  /** @param {Wire.Error} refusal */
  fail(refusal) {
    this.#refusal = refusal;
    this.#onChange();
  }

  noteConnection() {
    if (pageSocket().connection !== "online") this.#isCurrent = false;
    this.#onChange();
  }
}

/** @param {Wire.Error} refusal */
const isTemporary = ({ code }) => code === "unavailable" || code === "rate_limited";
