// How the audience has picked a play-off's winners, on the wall.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { fittedPerson } from "../tournament/tables.js";

/** A bar for each player, as long as their share of the picks. @param {Wire.WatchedMatch} match */
function bars({ players, split }) {
  const total = split.reduce((sum, count) => sum + count, 0);
  /** @param {Wire.Who} who @param {number} side */
  const bar = (who, side) =>
    h(
      "li",
      { "--share": total && (split[side] ?? 0) / total },
      h("span.grow", null, fittedPerson(who)),
      h("b", null, split[side]),
    );
  return h("ul.race.split", null, players.map(bar));
}

/**
 * Fills the middle of the wall until the round's first game begins.
 * @param {Wire.WatchedMatch[]} matches
 */
export const picking = (matches) =>
  h(
    ".picking",
    null,
    h("h2", null, t("picks.onWall")),
    h(
      ".ballots",
      { "data-count": matches.length },
      matches.map((match) => h("div", { key: match.match }, match.bronze && h("small", null, t("round.bronze")), bars(match))),
    ),
  );

/**
 * How many have picked a player of a room, as a short label, or null if nobody has picked either.
 * @param {Wire.WatchedMatch[]} matches
 * @param {string} room
 * @param {number} side
 */
export function pickShare(matches, room, side) {
  const [first = 0, second = 0] = matches.find((match) => match.room === room)?.split ?? [];
  if (first + second === 0) return null;
  const percent = Math.round((100 * first) / (first + second));
  return h("small.share", null, t("picks.share", { n: side === 0 ? percent : 100 - percent }));
}
