// Remembers the variants that this browser has played, or whose lesson it has finished or skipped.

import { browserStorage } from "./storage.js";

/**
 * Whether the player may need a variant's lesson. Everybody knows the classic game.
 * @param {string} variant
 */
export const isNewTo = (variant) => variant !== "classic" && !browserStorage.get("learnt").split(" ").includes(variant);

/** @param {string} variant */
export function noteLearnt(variant) {
  if (isNewTo(variant)) browserStorage.set("learnt", `${browserStorage.get("learnt")} ${variant}`);
}
