import { t } from "./i18n.js";
import { browserStorage } from "./storage.js";

/**
 * A player's token, name and id, kept in the browser's storage. The browser makes the token, and
 * not the server, so that two tabs that open at once agree on it.
 */
export class Identity {
  #prefix;

  /** @param {string} prefix */
  constructor(prefix) {
    this.#prefix = prefix;
  }

  get token() {
    return this.#remembered("token", newToken);
  }

  /** The player's name as the server last gave it, or else a name made up in their language. */
  get name() {
    return this.#remembered("name", () => {
      this.hasMadeUpName = true;
      return newName();
    });
  }

  set name(name) {
    browserStorage.set(`${this.#prefix}name`, name);
  }

  /** Whether the name was made up, and the player has neither chosen a name nor declined to. */
  get hasMadeUpName() {
    return browserStorage.get(`${this.#prefix}madeUpName`) === "yes";
  }

  set hasMadeUpName(madeUp) {
    browserStorage.set(`${this.#prefix}madeUpName`, madeUp ? "yes" : "");
  }

  /** The player's public id, or "" until the server has sent it. */
  get player() {
    return browserStorage.get(`${this.#prefix}player`);
  }

  set player(id) {
    browserStorage.set(`${this.#prefix}player`, id);
  }

  /** Replaces the token, which makes this browser a new player. */
  forget() {
    browserStorage.set(`${this.#prefix}token`, newToken());
    this.name = "";
    this.player = "";
  }

  /**
   * Returns a stored value, which it first makes and stores if there is none.
   * @param {string} name
   * @param {() => string} make
   */
  #remembered(name, make) {
    if (!browserStorage.get(this.#prefix + name)) browserStorage.set(this.#prefix + name, make());
    return browserStorage.get(this.#prefix + name);
  }
}

export const me = new Identity("");

/** This browser's second player, for a tab that takes the other seat in the first player's room. */
export const otherMe = new Identity("second.");

/** The host's token, or "" unless this browser has opened the host's link. */
export const hostToken = () => browserStorage.get("hostToken");

/**
 * The token to create rooms and tournaments with: the host's if this browser has it, because what
 * the host creates comes first in the lobby and on the wall.
 */
export const creatorToken = () => hostToken() || me.token;

function newToken() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The list of things has no animals, as the face beside a name may be a different animal. */
function newName() {
  /** @param {string} list */
  const pick = (list) => {
    const words = list.split(" ");
    return words[Math.floor(Math.random() * words.length)] ?? "";
  };
  return t("name.pattern", { adjective: pick(t("name.adjectives")), thing: pick(t("name.things")) });
}
