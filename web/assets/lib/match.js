import { noteSearch } from "../me/search.js";
import { saveMadeUpName } from "../me/self.js";
import { api } from "./api.js";
import { fairOpening } from "./describe.js";
import { goTo } from "./navigation.js";

/**
 * Asks for a quick match, and returns the address of its room.
 * @param {Wire.Options} options
 */
export async function askForMatch(options) {
  await saveMadeUpName(); // the opponent sees the name before this player arrives
  noteSearch();
  /** @type {Wire.Invite} */
  const { room } = await api("POST", "match", { ...options, opening: fairOpening(options.variant), listed: true });
  noteSearch(room);
  return `r/${room}`;
}

/** Asks for a quick match, and goes to its room. @param {Wire.Options} options */
export const findMatch = async (options) => goTo(await askForMatch(options));
