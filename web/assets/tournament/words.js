import { t } from "../lib/i18n.js";

const GAMES_IN_A_MATCH = 2;

/** @param {number} game its number in the room */
export const gameInMatch = (game) =>
  game > GAMES_IN_A_MATCH ? t("series.tieBreak", { n: game - GAMES_IN_A_MATCH }) : t("series.game", { n: game });

/** @param {number} round @param {{ format: Wire.Format, rounds: number }} tournament */
export function roundName(round, { format, rounds }) {
  if (format === "arena") return t("round.inPlay");
  if (format !== "knockout" || round < rounds - 2) return t("round.numbered", { round });
  if (round === rounds) return t("round.final");
  return t(round === rounds - 1 ? "round.semi" : "round.quarter");
}
