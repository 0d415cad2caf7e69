import { explain, t } from "../lib/i18n.js";
import { deadEnd, loading } from "../ui/shell.js";

/**
 * Returns the screen of a page that follows a tournament: an error screen if the server has refused
 * the feed for good, a spinner until the first frame, and otherwise what `draw` makes of the frame.
 * @template {Wire.Screen} T
 * @param {import("../lib/feed.js").Feed<T>} feed
 * @param {(frame: T) => import("../ui/shell.js").Screen} draw
 */
export function tournamentScreen({ latest, connection, refusal }, draw) {
  if (connection === "ended") return noTournament(refusal);
  if (!latest) return loading(connection === "offline" ? explain(refusal) : t("app.connecting"));
  return draw(latest);
}

/** @param {Wire.Error | null} refusal */
function noTournament(refusal) {
  if (refusal?.reason === "deleted") return deadEnd(t("tournament.deleted"), t("tournament.deletedDetail"));
  return deadEnd(t("tournament.missing"), t("error.not_found"));
}
