// The words of a call. A push notification has the same words.

import { clockName, personName } from "../lib/describe.js";
import { t } from "../lib/i18n.js";

/** @param {Wire.CallCard} call */
export const textOfCall = ({ kind, detail, opponent }) =>
  t(`call.${detail ?? /** @type {"match" | "move" | "challenge"} */ (kind)}`, {
    name: opponent ? personName(opponent) : t("call.nobody"),
  });

/**
 * Describes a game in one line: its variant, its clock, and whether it is rated.
 * @param {{ variant?: Wire.Variant, clock?: Wire.TimeControl | null, rated?: boolean }} game
 */
export const termsOf = ({ variant = "classic", clock, rated }) =>
  [t(`variant.${variant}`), clockName(clock), t(rated ? "options.rated" : "tournament.unrated")].join(" · ");

/** @param {Wire.CallCard} call */
export const termsOfChallenge = (call) => `${termsOf(call)} · ${t(call.opens ? "call.youOpen" : "call.theyOpen")}`;
