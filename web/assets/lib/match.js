import { api } from "./api.js";
import { tabStorage } from "./storage.js";

/**
 * Asks for a quick match, and goes to its room.
 * @param {Wire.Options} options
 */
export async function findMatch(options) {
  tabStorage.set("match", JSON.stringify(options));
  location.assign(wayTo(await askForMatch()));
}

/** Asks for the game that this tab last asked for, and returns the room. */
export async function askForMatch() {
  /** @type {Wire.Invite} */
  const { room } = await api("POST", "match", JSON.parse(tabStorage.get("match") || "{}"));
  return room;
}

/** Notes that this tab has just been given a room, and returns its address. @param {string} room */
export function wayTo(room) {
  tabStorage.set("matchRoom", room);
  return `r/${room}?match`;
}

/** It is true once, for the page that the tab was sent to, and not after a reload. @param {string} room */
export function wasJustSentTo(room) {
  const sent = tabStorage.get("matchRoom") === room;
  tabStorage.set("matchRoom", "");
  return sent;
}
