import { keepName } from "../me/self.js";
import { api } from "./api.js";
import { fairOpening } from "./describe.js";
import { tabStorage } from "./storage.js";

/**
 * Asks for a quick match, and returns the address of its room.
 * @param {Wire.Options} options
 */
export async function askForMatch(options) {
  await keepName(); // the partner sees it before this player arrives
  /** @type {Wire.Invite} */
  const { room } = await api("POST", "match", { ...options, opening: fairOpening(options.variant), listed: true });
  tabStorage.set("matchRoom", room);
  return `r/${room}`;
}

/** @param {Wire.Options} options */
export const findMatch = async (options) => location.assign(await askForMatch(options));

/** It is true once, for the page that the tab was sent to, and not after a reload. @param {string} room */
export function wasJustSentTo(room) {
  const sent = tabStorage.get("matchRoom") === room;
  tabStorage.set("matchRoom", "");
  return sent;
}
