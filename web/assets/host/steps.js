// Picks the remote's main button and its skip button from the steps that the server allows. This
// module uses no DOM, so it can be tested alone.

/** @type {Wire.Step[]} */
export const STEPS = ["gather", "learn", "warm_up", "arena", "play_off", "podium", "crowd", "over"];

/**
 * For each step of an evening, the step that skipping it leads to. Skipping the podium also skips
 * the crowd's game, as there is no champion to play until the podium has been shown.
 * @type {Partial<Record<Wire.Step, Wire.Step>>}
 */
const AFTER_SKIPPING = {
  learn: "warm_up",
  warm_up: "arena",
  arena: "play_off",
  play_off: "podium",
  podium: "over",
  crowd: "over",
};

/**
 * @typedef {object} Choices
 * @property {Wire.Step | "finish" | null} next is what the main button does: take a step, or finish
 *   the arena early. It is null while games have to end first.
 * @property {{ step: Wire.Step, to: Wire.Step } | null} skip passes over the next step, or over a
 *   play-off that is being played
 */

/**
 * @param {Pick<Wire.Evening, "step" | "next_steps">} evening
 * @param {Pick<Wire.PlaceScreen, "status" | "left_ms" | "options">} part
 * @returns {Choices}
 */
export function choicesAt({ step, next_steps: allowed }, { status, left_ms, options }) {
  // Everybody knows Classic.
  const next_steps = allowed.filter((one) => one !== "learn" || options.variant !== "classic");
  if (status === "running" && step === "arena") return { next: left_ms ? "finish" : null, skip: null };
  const next = status === "running" ? null : (next_steps[0] ?? null);
  const skipped = next ?? step;
  const to = AFTER_SKIPPING[skipped];
  return { next, skip: to && next_steps.includes(to) ? { step: skipped, to } : null };
}
