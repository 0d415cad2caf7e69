import { t } from "../lib/i18n.js";

/** @param {number} game its number in the room @param {number} games in a match */
export const gameInMatch = (game, games) =>
  game > games ? t("series.tieBreak", { n: game - games }) : t("series.game", { n: game, games });

/** @param {number} round @param {{ format: Wire.Format, rounds: number }} tournament */
export function roundName(round, { format, rounds }) {
  if (format === "arena") return t("round.inPlay");
  if (format !== "knockout" || round < rounds - 2) return t("round.numbered", { round });
  if (round === rounds) return t("round.final");
  return t(round === rounds - 1 ? "round.semi" : "round.quarter");
}
