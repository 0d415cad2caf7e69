import { api } from "./api.js";
import { tabStorage } from "./storage.js";

/**
 * Asks for a quick match, and goes to its room unless this is it.
 * @param {Wire.Options} [options] by default those last asked for in this tab
 */
export async function findMatch(options) {
  if (options) tabStorage.set("match", JSON.stringify(options));
  /** @type {Wire.Invite} */
  const { room } = await api("POST", "match", JSON.parse(tabStorage.get("match") || "{}"));
  if (options) location.assign(`r/${room}?match`);
  else if (!location.pathname.endsWith(room)) location.replace(`r/${room}?match`);
}
