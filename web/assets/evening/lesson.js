// The evening's lesson on a guest's phone.

import { api } from "../lib/api.js";
import { isNewTo } from "../lib/learnt.js";
import { goTo } from "../lib/navigation.js";
import { tabStorage } from "../lib/storage.js";

/** Set while the request that says "this guest knows the game" is on its way. */
let isReporting = false;

/**
 * Before the arena starts, tells the server if this entrant already knows the game. An entrant who
 * does not is sent to the lesson, once, when the host moves the evening past its first step,
 * "gather".
 * @param {Wire.EveningScreen} frame
 */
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
    goTo(`learn/${variant}`);
  }
}
