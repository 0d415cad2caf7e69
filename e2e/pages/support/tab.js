// A page's real scripts, on a DOM with no layout and a clock that moves only when a test says so.

import { setImmediate as nextTurn } from "node:timers/promises";
import { createClock } from "@sinonjs/fake-timers";
import { Storage, Window } from "happy-dom";
import { until } from "../../support/processes.js";
import { storageOf } from "../../support/storage.js";
import { Network } from "./network.js";
import { runScripts } from "./scripts.js";

/** What the tabs of one browser share. */
export class Device {
  storage = new Storage();
  network = new Network();
  tabs = [];

  constructor({ name, isNew, language = "en-GB", clockAheadMS = 0 } = {}) {
    Object.assign(this, { language, clockAheadMS });
    for (const [key, value] of Object.entries(storageOf({ name, isNew }))) this.storage.setItem(key, value);
  }

  async open(url) {
    const tab = new Tab(this);
    this.tabs.push(tab);
    await tab.goto(url);
    return tab;
  }

  closeTab(tab) {
    tab.close();
    this.tabs = this.tabs.filter((other) => other !== tab);
  }
}

const SETTINGS = { disableCSSFileLoading: true, disableJavaScriptFileLoading: true, errorCapture: "disabled" };

class Tab {
  window = null;
  /** Whether the tab says only that its page did not load, as the server could not be reached. */
  hasFailed = false;
  #wanted = "";
  #storage = new Storage();
  #locked = false;
  #clock = createClock();
  #sockets = [];
  #channels = [];
  #loading = null;

  constructor(device) {
    this.device = device;
    this.network = device.network;
  }

  $ = (selector) => this.window?.document.querySelector(selector);
  all = (selector) => [...(this.window?.document.querySelectorAll(selector) ?? [])];

  get address() {
    return this.window?.location.href ?? "";
  }

  reload = () => this.goto(this.address || this.#wanted, "reload");

  goto(url, type = "navigate") {
    this.close();
    [this.#wanted, this.hasFailed] = [url, false];
    const answer = this.network.fetch(new URL(url)).catch(() => null);
    const loading = answer.then(async (page) => {
      if (this.#loading !== loading) return;
      this.hasFailed = !page;
      if (!page) return;
      const window = this.#newWindow(url, type);
      window.document.write(page.text);
      this.window = window;
      // The server may die between a page and its words.
      window.addEventListener("start-failed", () => this.window === window && Object.assign(this, { hasFailed: true }));
      await runScripts(window);
      await until(() => this.window !== window || this.hasFailed || this.$("main"), `${url} to start`);
    });
    this.#loading = loading;
    return loading;
  }

  /** What the old page's scripts still wait for never comes. */
  close() {
    this.window?.dispatchEvent(new this.window.Event("pagehide"));
    for (const socket of this.#sockets.splice(0)) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#channels = [];
    this.#clock = createClock(Date.now() + this.device.clockAheadMS, Number.POSITIVE_INFINITY);
    this.window = null;
    this.#loading = null;
  }

  /**
   * Lets the page's time go by. The server is as quick as can be: no timer fires while its answer
   * is on its way.
   */
  async pass(ms) {
    const STEP_MS = 250;
    for (let left = ms; left > 0; left -= STEP_MS) {
      await nextTurn();
      await until(() => !this.network.isBusy, "the server to answer");
      await nextTurn();
      this.#clock.tick(Math.min(left, STEP_MS));
    }
  }

  /** Lets time go by in which the page's scripts do not run. */
  stall(ms) {
    this.#clock.jump(ms);
  }

  setLocked(locked) {
    this.#locked = locked;
    this.window?.document.dispatchEvent(new this.window.Event("visibilitychange"));
  }

  #newWindow(url, type) {
    const window = new Window({ url, settings: SETTINGS });
    const [clock, { device, network }] = [this.#clock, this];
    const isOpen = () => this.window === window;
    const unlessClosed = (promise) =>
      new Promise((resolve, reject) =>
        promise.then(
          (value) => isOpen() && resolve(value),
          (error) => isOpen() && reject(error),
        ),
      );
    const resolved = (to) => new URL(to, window.document.baseURI);
    const navigate = (to, type) => queueMicrotask(() => isOpen() && this.goto(resolved(to).href, type));
    const connect = (to) => this.#sockets[this.#sockets.push(network.connect(to)) - 1];
    const openChannel = (name) => this.#openChannel(name);

    replace(window, {
      localStorage: device.storage,
      sessionStorage: this.#storage,
      setTimeout: (...timer) => Number(clock.setTimeout(...timer)),
      setInterval: (...timer) => Number(clock.setInterval(...timer)),
      clearTimeout: clock.clearTimeout,
      clearInterval: clock.clearInterval,
      Date: clock.Date,
      performance: { now: () => clock.performance.now() + 1, getEntriesByType: () => [{ type }] },
      AbortSignal: {},
      AudioContext: constructorOf(() => ({ state: "suspended", resume() {} })),
      fetch: (to, request) => unlessClosed(network.fetch(resolved(to), request)),
      WebSocket: Object.assign(constructorOf(connect), { OPEN: 1 }),
      BroadcastChannel: constructorOf(openChannel),
    });
    replace(window.location, { assign: navigate, replace: navigate, reload: () => navigate(window.location.href, "reload") });
    replace(window.navigator, { languages: [device.language] });
    Object.defineProperty(window.document, "hidden", { get: () => this.#locked });
    window.addEventListener("click", (event) => {
      const link = event.target.closest("a[href]");
      if (!link || event.defaultPrevented) return;
      event.preventDefault();
      navigate(link.getAttribute("href"));
    });
    return window;
  }

  #openChannel(name) {
    const channel = {
      name,
      close: () => Object.assign(channel, { onmessage: null }),
      postMessage: (data) => {
        for (const other of this.device.tabs.flatMap((tab) => tab.#channels)) {
          if (other !== channel && other.name === name) setImmediate(() => other.onmessage?.({ data }));
        }
      },
    };
    this.#channels.push(channel);
    return channel;
  }
}

function replace(object, properties) {
  for (const [name, value] of Object.entries(properties)) Object.defineProperty(object, name, { value, writable: true });
}

const constructorOf = (make) => new Proxy(class {}, { construct: (_, values) => make(...values) });
