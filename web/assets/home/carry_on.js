// What somebody who has played before can carry on with: today's puzzle, and the next bot.

import { dateIn, streakInWords, taskOf, triesOn } from "../daily/days.js";
import { api } from "../lib/api.js";
import { nameOfGame } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { gamesClimbed, nextLevel } from "../lib/ladder.js";
import { lastGame } from "../lib/last_game.js";
import { progress, refreshProgress } from "../lib/progress.js";
import { nextBotInWords } from "../me/ladders.js";
import { button } from "../ui/controls.js";
import { face } from "../ui/face.js";
import { icon } from "../ui/icons.js";
import { redraw } from "../ui/shell.js";

/**
 * `date` is the one that was last asked for.
 * @type {{ date: string, puzzle: Wire.Puzzle | null }}
 */
const daily = { date: "", puzzle: null };

const hasPlayed = () => lastGame() !== null || gamesClimbed().length > 0 || progress().puzzles.length > 0;

async function loadPuzzle() {
  Object.assign(daily, { date: dateIn(0), puzzle: null });
  // Without the answer, the link only lacks the name of the game.
  daily.puzzle = await api("GET", `puzzles/daily?date=${daily.date}`).catch(() => null);
  redraw();
}

// The page may have been left open overnight, or a puzzle solved on another device.
refreshProgress();
document.addEventListener("visibilitychange", () => document.hidden || refreshProgress().then(redraw));

/**
 * @param {import("../lib/ladder.js").Rules} game that is chosen
 * @param {() => unknown} playNextBot
 */
export function carryOn(game, playNextBot) {
  if (!hasPlayed()) return null;
  if (daily.date !== dateIn(0)) loadPuzzle();
  const isSolved = triesOn(daily.date)?.is_solved;
  const about = [isSolved ? t("daily.isSolved") : daily.puzzle && taskOf(daily.puzzle), streakInWords()]
    .filter(Boolean)
    .join(" · ");
  /** @param {string} title @param {string} detail */
  const words = (title, detail) => h("span.grow", null, h("b", null, title), h("small", null, detail));
  return h(
    ".carry-on",
    { key: "carry on" },
    h(
      "a.button",
      { href: "puzzle", "data-done": Boolean(isSolved) },
      icon(isSolved ? "trophy" : "bulb"),
      words(t("daily.today"), about),
    ),
    button([face({ bot: nextLevel(game) }), words(nextBotInWords(game), nameOfGame(game))], playNextBot, { once: true }),
  );
}
