// Everybody at one simulated evening, and the time that goes by on their pages.

import { until } from "../../support/processes.js";
import { HOST_TOKEN } from "../../support/server.js";
import { buttonNamed, isOff, press, sees } from "../support/user.js";
import { Guest } from "./guest.js";
import { FIRST_LENGTH_MS } from "./show.js";

const NAMES = ["Ana", "Bo", "Ana", "Cy", "Di", "Eve"];

export class Party {
  guests = [];
  /** What has been done, to be told after a failure. */
  log = [];
  /** The changes that a page has asked for and the server has refused. */
  refusals = [];
  /** The picks that the server has taken, by player and match, and how many it has answered. */
  picks = new Map();
  pickRequests = 0;

  constructor({ server, person }, dice) {
    Object.assign(this, { server, dice });
    this.person = (path, options) => person(`${server.url}/${path}`, { ...options, prepare: (network) => this.#watch(network) });
  }

  async open() {
    this.remote = await this.person(`host#${HOST_TOKEN}`);
    await sees(this.remote, "An evening of games");
    await this.remote.goto(`${this.server.url}/remote`);
    this.wall = await this.person("wall");
    this.code = await this.openDoors();
    // The third entrant has the name of the first, and one in three has never played.
    for (const name of NAMES.slice(0, 1 + this.dice.below(NAMES.length))) {
      this.guests.push(await Guest.arrive(this, { name, isNew: this.dice.oneIn(3) }));
      await this.guests.at(-1).enter();
    }
    this.guests.push(await Guest.arrive(this, { name: "Onlooker" }));
  }

  /** Returns the code that the wall then shows. */
  async openDoors() {
    await press(this.remote, "Open the doors");
    await sees(this.remote, "Gathering", "h1");
    return this.until("a code on the wall", () => this.wall.$("[data-step=gather] .joining .code")?.textContent);
  }

  /** Also takes the waiting out of the evening, which its form cannot do. */
  #watch(network) {
    network.route(/^\/api\//, async (ask, request, url) => {
      if (url.pathname === "/api/v1/evenings") {
        const times = { duration_ms: FIRST_LENGTH_MS, pause_ms: 0, no_show_ms: 600_000 };
        request.body = JSON.stringify({ ...JSON.parse(request.body), ...times });
      }
      const answer = await ask();
      if (url.pathname.endsWith("/picks")) this.#notePick(network, JSON.parse(request.body), answer);
      // A page cannot know that a name is taken, or that a first move is on its way.
      if (!answer.ok && request.method !== "GET" && !/name_taken|picks_closed/.test(answer.text)) {
        this.refusals.push(`${request.method} ${url.pathname} ${request.body ?? ""}: ${answer.text}`);
      }
      return answer;
    });
  }

  #notePick(network, { match, side }, answer) {
    const { name, player } = this.guests.find(({ tab }) => tab.network === network);
    if (answer.ok) this.picks.set(`${player ?? name} ${match}`, { player, match, side });
    this.pickRequests++;
  }

  evening = () => this.server.api("GET", `evenings/${this.code}`);

  /** Returns the tournament that is being played, or was played last. */
  async part() {
    const { play_off } = await this.evening();
    return this.server.api("GET", `tournaments/${play_off ?? this.code}`);
  }

  get tabsAwake() {
    const devices = [this.remote, this.wall, ...this.guests.filter(({ isLocked }) => !isLocked).map(({ tab }) => tab)];
    return devices.flatMap(({ device }) => device.tabs);
  }

  /** Lets time go by on every page that is awake, until something holds. */
  until(what, holds) {
    return until(async () => {
      await Promise.all(this.tabsAwake.map((tab) => tab.pass(250)));
      return holds();
    }, what);
  }

  /**
   * Presses a button as soon as it can be pressed, unless it goes away first. It returns whether it
   * did.
   */
  async press(tab, name) {
    let pressed = false;
    await this.until(`the button "${name}"`, () => {
      const button = buttonNamed(tab, name);
      if (button && (isOff(button) || button.closest("[data-settling]"))) return false;
      button?.click();
      pressed = Boolean(button);
      return true;
    });
    return pressed;
  }
}
