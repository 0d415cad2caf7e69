// The line in which a solver tells others how they did. It names no move.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { shareURL } from "../lib/links.js";
import { textToShare } from "../ui/share.js";
import { openMenu } from "../ui/shell.js";
import { dateIn, formatDate, streak, taskOf, triesOn } from "./days.js";

/** @param {string} sign @param {number} count */
const tally = (sign, count) => (count > 5 ? `${sign}×${count}` : sign.repeat(count));

/** @param {Wire.Puzzle} puzzle */
export function shareSolution(puzzle) {
  const date = puzzle.puzzle;
  const { misses = 0, hints = 0 } = triesOn(date) ?? {};
  const line = [
    t("daily.shared", { date: formatDate(date, { dateStyle: "medium" }), task: taskOf(puzzle) }),
    `${tally("🟥", misses)}${tally("💡", hints)}🟩`,
    date === dateIn(0) && streak() > 1 && `🔥${streak()}`,
  ]
    .filter(Boolean)
    .join(" ");
  openMenu(t("share.send"), h("p", null, line), textToShare(t("daily.noSpoilers"), `${line} ${shareURL(`puzzle?date=${date}`)}`));
}
