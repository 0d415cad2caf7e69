// A page has one socket for all the screens that it follows.

import { connect } from "./connect.js";

/** The socket is quieter than a room's, as nobody's clock waits on it. */
const PING_EVERY_MS = 20_000;
const RETRY_MS = 1000;

/** @type {Map<string, Feed<any>>} */
const feeds = new Map();
/** @type {import("./socket.js").Socket | null} */
let opened = null;

/** It opens when it is first needed. */
export function pageSocket() {
  opened ??= connect(() => "screens", {
    pingEveryMS: PING_EVERY_MS,
    onOpen() {
      for (const feed of feeds.values()) {
        feed.noteConnection(); // a socket that was suspended has not said so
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
 * Follows a screen, each of whose frames is complete.
 * @template {Wire.Screen} T
 */
export class Feed {
  /** @type {T | null} */
  latest = null;
  /** When it arrived, by performance.now(). */
  latestAt = 0;

  #screen;
  #request;
  #onChange;
  /** Until the server has acked, a frame belongs to what was asked for before. */
  #unacked = 0;
  #isCurrent = false;
  /** @type {Wire.Error | null} */
  #refusal = null;
  #retry = 0;

  /**
   * @param {string} screen
   * @param {() => void} onChange
   * @param {() => { query?: string, token?: string, name_if_new?: string, hidden?: boolean }} [request] is called each time that it is followed
   */
  constructor(screen, onChange, request = () => ({})) {
    this.#screen = screen;
    this.#request = request;
    this.#onChange = onChange;
    feeds.set(screen, this);
    this.follow();
  }

  /** Why the server last turned it, or the whole socket, away. */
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

  /** Asks again, as when the query has changed. */
  follow() {
    clearTimeout(this.#retry);
    const onAnswer = () => this.#unacked--;
    this.#unacked++;
    pageSocket()
      .send({ type: "follow", screen: this.#screen, ...this.#request() }, onAnswer)
      .catch((error) => {
        if (error.code === "offline") return; // the socket asks again when it opens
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
