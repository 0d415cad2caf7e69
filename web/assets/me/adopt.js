// Making this device somebody who has played elsewhere.

import { api } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";

/** Whether this device would leave games behind. */
export async function hasOwnGames() {
  const [{ rooms }, { games }] = await Promise.all([
    /** @type {Promise<Wire.OwnRoomList>} */ (api("GET", "me/rooms?limit=1")),
    /** @type {Promise<Wire.GameList>} */ (api("GET", "me/games?limit=1")),
  ]);
  return rooms.length + games.length > 0;
}

/** @param {Wire.Error | null} error @returns {never} */
export function asWrongCode(error) {
  throw error?.code === "not_found" ? { code: "wrong_code" } : error;
}

/** Returns what to tell the person. @param {string} code */
export async function adopt(code) {
  /** @type {Wire.Identity} */
  const { player, name = "" } = await api("POST", "me/adopt", { code }).catch(asWrongCode);
  Object.assign(me, { player, name });
  return t("adopt.done", { name });
}
