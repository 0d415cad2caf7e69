import WebSocket from "ws";

const onLoopback = (url) => String(url).replace(/\/\/[\w-]+\.local/, "//127.0.0.1");

/** One device's way to the server, which can fail as a phone's does. */
export class Network {
  /** The path of every request. */
  requests = [];
  /** How many sockets a page has closed, and the server not yet. */
  closing = 0;
  #isDown = false;
  /** What is on its way while the network hangs, and otherwise null. */
  #held = null;
  #hanging = /./;
  #sockets = new Set();
  #fetching = 0;
  #routes = [];
  #cookie = "";

  /** Nothing gets through the sockets, or those whose address matches, and nothing fails. */
  hang(pattern = /./) {
    this.#hanging = pattern;
    this.#held ??= [];
  }

  down() {
    this.#isDown = true;
    this.#held = null;
    for (const socket of this.#sockets) socket.terminate();
  }

  up() {
    const held = this.#held ?? [];
    this.#isDown = false;
    this.#held = null;
    for (const deliver of held) deliver();
  }

  /**
   * Has `answer` handle the requests that match `pattern`. `answer` is given a function that asks
   * the real server. Returns a function that removes the route.
   */
  route(pattern, answer) {
    const route = { pattern, answer };
    this.#routes.push(route);
    return () => this.#routes.splice(this.#routes.indexOf(route), 1);
  }

  /**
   * Fails the requests that match `pattern`, or only the next so many. Returns a function that lets
   * them through again.
   */
  drop(pattern, times = Number.POSITIVE_INFINITY) {
    let left = times;
    const restore = this.route(pattern, () => {
      if (--left === 0) restore();
      return Promise.reject(new TypeError("the request was dropped"));
    });
    return restore;
  }

  get openSockets() {
    return this.#sockets.size;
  }

  /** Whether an answer is on its way, so that a page's time must stand still. */
  get isBusy() {
    return !this.#held && (this.#fetching > 0 || [...this.#sockets].some(({ unanswered }) => unanswered > 0));
  }

  fetch(url, request = {}) {
    this.requests.push(url.pathname);
    const route = this.#routes.find(({ pattern }) => pattern.test(url.pathname));
    const ask = () => this.#ask(url, request);
    return route ? route.answer(ask, request, url) : ask();
  }

  async #ask(url, { method, headers, body }) {
    if (this.#isDown) throw new TypeError("the network is down");
    this.#fetching++;
    try {
      const response = await fetch(onLoopback(url), {
        method,
        body,
        headers: { ...headers, Cookie: this.#cookie, Connection: "close" },
      });
      this.#cookie = response.headers.get("Set-Cookie")?.split(";")[0] ?? this.#cookie;
      const text = await response.text();
      return { ok: response.ok, status: response.status, text, json: async () => JSON.parse(text) };
    } finally {
      this.#fetching--;
    }
  }

  #carry(url, deliver) {
    if (this.#held && this.#hanging.test(url)) this.#held.push(deliver);
    else deliver();
  }

  /** Returns as much of a browser's WebSocket as the pages use. */
  connect(url) {
    const real = Object.assign(new WebSocket(onLoopback(url)), { unanswered: 1 });
    const socket = {
      readyState: WebSocket.CONNECTING,
      send: (text) => {
        real.unanswered++;
        this.#carry(url, () => real.send(text));
      },
      close: () => {
        if (!this.#sockets.delete(real)) return;
        this.closing++;
        real.once("close", () => this.closing--).close();
      },
    };
    this.#sockets.add(real);
    real.on("error", () => {}); // a close follows
    real.on("open", () => {
      real.unanswered--;
      socket.readyState = WebSocket.OPEN;
      socket.onopen?.();
    });
    real.on("message", (data) => {
      if (endsAnExchange(JSON.parse(data))) real.unanswered--;
      this.#carry(url, () => socket.onmessage?.({ data: String(data) }));
    });
    real.on("close", (code) => {
      this.#sockets.delete(real);
      this.#carry(url, () => socket.onclose?.({ code }));
    });
    if (this.#isDown) real.terminate();
    return socket;
  }
}

/** A ping with an id gets an ack after its pong. */
const endsAnExchange = ({ type, id }) => type === "ack" || type === "error" || (type === "pong" && id === undefined);
