import { t } from "./i18n.js";
import { browserStorage } from "./storage.js";

/** Who this browser is. The token is made here, so two tabs that open at once agree on it. */
export class Identity {
  #prefix;

  /** @param {string} prefix */
  constructor(prefix) {
    this.#prefix = prefix;
  }

  get token() {
    return this.#remembered("token", newToken);
  }

  /** The server's name for this player, as last seen, or else one that is made up here in their language. */
  get name() {
    return this.#remembered("name", () => {
      this.hasMadeUpName = true;
      return newName();
    });
  }

  set name(name) {
    browserStorage.set(`${this.#prefix}name`, name);
  }

  /** It is set until they have chosen a name, or waved the question away. */
  get hasMadeUpName() {
    return browserStorage.get(`${this.#prefix}madeUpName`) === "yes";
  }

  set hasMadeUpName(madeUp) {
    browserStorage.set(`${this.#prefix}madeUpName`, madeUp ? "yes" : "");
  }

  /** The public id, or "" until the server has told it. */
  get player() {
    return browserStorage.get(`${this.#prefix}player`);
  }

  set player(id) {
    browserStorage.set(`${this.#prefix}player`, id);
  }

  /** Makes this browser a newcomer. */
  forget() {
    browserStorage.set(`${this.#prefix}token`, newToken());
    this.name = "";
    this.player = "";
  }

  /** @param {string} name @param {() => string} make */
  #remembered(name, make) {
    if (!browserStorage.get(this.#prefix + name)) browserStorage.set(this.#prefix + name, make());
    return browserStorage.get(this.#prefix + name);
  }
}

export const me = new Identity("");

/** The player of a second tab that has taken the other side. */
export const otherMe = new Identity("second.");

/** It is "" unless this browser has opened the host's link. */
export const hostToken = () => browserStorage.get("hostToken");

/** What is made with the host's token is the host's, and comes first in the lobby and on the wall. */
export const makersToken = () => hostToken() || me.token;

function newToken() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function newName() {
  /** @param {string} list */
  const pick = (list) => {
    const words = list.split(" ");
    return words[Math.floor(Math.random() * words.length)] ?? "";
  };
  return t("name.pattern", { adjective: pick(t("name.adjectives")), thing: pick(t("name.things")) });
}
