// The game that was last played in this browser, with which the home page starts.

import { browserStorage } from "./storage.js";

/** @import { Rules } from "./ladder.js" */

/** @returns {Rules | null} */
export const lastGame = () => JSON.parse(browserStorage.get("lastGame") || "null");

/** @param {Rules} game */
export const noteLastGame = ({ variant, width, height, k }) =>
  browserStorage.set("lastGame", JSON.stringify({ variant, width, height, k }));
