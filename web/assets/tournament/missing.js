import { t } from "../lib/i18n.js";
import { deadEnd } from "../ui/shell.js";

/** @param {Wire.Error | null} refusal */
export function noTournament(refusal) {
  if (refusal?.reason === "deleted") return deadEnd(t("tournament.deleted"), t("tournament.deletedDetail"));
  return deadEnd(t("tournament.missing"), t("error.not_found"));
}
