// Which games this browser has played, or has been offered the lesson of.

import { browserStorage } from "./storage.js";

/** Everybody knows the classic game. @param {string} variant */
export const isNewTo = (variant) => variant !== "classic" && !browserStorage.get("learnt").split(" ").includes(variant);

/** @param {string} variant */
export function noteLearnt(variant) {
  if (isNewTo(variant)) browserStorage.set("learnt", `${browserStorage.get("learnt")} ${variant}`);
}
