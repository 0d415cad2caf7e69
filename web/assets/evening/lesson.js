// The evening's lesson on a guest's phone.

import { api } from "../lib/api.js";
import { isNewTo } from "../lib/learnt.js";
import { tabStorage } from "../lib/storage.js";

let isReporting = false;

/** Tells the host that this guest knows the game, or else opens its lesson, once, when the host says so. @param {Wire.EveningScreen} frame */
export function keepUpWithLesson({ evening, step, part: { status, mine, options } }) {
  const { variant = "classic" } = options;
  if (status !== "open" || !mine || mine.knows_game || mine.barred) return;
  if (!isNewTo(variant) && !isReporting) {
    isReporting = true;
    api("POST", `../screens/tournaments/${evening}/knows-game`)
      .catch(() => {}) // the next frame tries again
      .then(() => {
        isReporting = false;
      });
  } else if (isNewTo(variant) && step !== "gather" && tabStorage.get("taught") !== evening) {
    tabStorage.set("taught", evening);
    location.assign(`learn/${variant}`);
  }
}
