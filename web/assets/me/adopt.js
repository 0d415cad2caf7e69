// Adoption: with a code from another device, this device becomes that device's player.

import { api } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";

/**
 * Whether this device's player has rooms or games, which the device would leave behind by becoming
 * another player.
 */
export async function hasOwnGames() {
  const [{ rooms }, { games }] = await Promise.all([
    /** @type {Promise<Wire.OwnRoomList>} */ (api("GET", "me/rooms?limit=1")),
    /** @type {Promise<Wire.GameList>} */ (api("GET", "me/games?limit=1")),
  ]);
  return rooms.length + games.length > 0;
}

/**
 * Throws the error again, with "not_found" turned into "wrong_code".
 * @param {Wire.Error | null} error
 * @returns {never}
 */
export function asWrongCode(error) {
  throw error?.code === "not_found" ? { code: "wrong_code" } : error;
}

/**
 * Makes this device the player whom a link code or recovery code names, and returns a message that
 * says so. Rejects with "wrong_code" if the server does not know the code.
 * @param {string} code
 */
export async function adopt(code) {
  /** @type {Wire.Identity} */
  const { player, name = "" } = await api("POST", "me/adopt", { code }).catch(asWrongCode);
  Object.assign(me, { player, name });
  return t("adopt.done", { name });
}
