// What the host's one button does next, and what can be skipped. It needs no page.

/** @type {Wire.Step[]} */
export const STEPS = ["gather", "learn", "warm_up", "arena", "play_off", "podium", "crowd", "over"];

/**
 * @typedef {object} Choices
 * @property {Wire.Step | "finish" | null} next is null while games have to end first
 * @property {Wire.Step | null} skipTo passes over the next step, or over a play-off that is being played
 */

/** @param {Pick<Wire.PlaceScreen, "step" | "status" | "left_ms" | "entrants" | "podium">} now @returns {Choices} */
export function choicesAt({ step = "over", status, left_ms, entrants, podium: [champion] = [] }) {
  if (status === "running" && step === "arena") return { next: left_ms ? "finish" : null, skipTo: null };
  if (status === "running") return { next: null, skipTo: "podium" };
  const canPlayCrowd = champion && !champion.bot && !champion.program && !champion.gone;
  const [next = null, after = null] = STEPS.slice(STEPS.indexOf(step) + 1).filter(
    (later) => (later !== "play_off" || entrants >= 2) && (later !== "crowd" || step !== "podium" || canPlayCrowd),
  );
  // Until the podium has been shown, there is no champion to play.
  return { next, skipTo: after === "crowd" ? "over" : after };
}
