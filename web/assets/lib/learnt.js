// The variants that the player has played, or whose lesson they have finished or skipped.

import { achieve, achievements } from "./progress.js";

/**
 * Whether the player may need a variant's lesson. Everybody knows the classic game.
 * @param {string} variant
 */
export const isNewTo = (variant) => variant !== "classic" && !achievements().includes(`learnt.${variant}`);

/** @param {string} variant */
export function noteLearnt(variant) {
  if (isNewTo(variant)) achieve(`learnt.${variant}`);
}
