// A season's name and table, and a guest's move in it.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { hostToken, me } from "../lib/identity.js";
import { fittedPerson } from "../tournament/tables.js";
import { checkbox } from "../ui/controls.js";
import { table } from "../ui/lists.js";
import { toastError } from "../ui/shell.js";

/**
 * Nobody has named the first season, so its name is translated.
 * @param {Wire.SeasonTitle} season
 */
export const seasonName = ({ season, name }) => (season === 1 ? t("season.numbered", { n: 1 }) : name);

/**
 * @param {Wire.SeasonStanding[]} standings
 * @param {boolean} isFull whether to show evenings, and the viewer's row
 */
export function seasonTable(standings, isFull) {
  const rows = standings.map((row) => ({
    key: row.player,
    props: { "data-me": isFull && row.player === me.player },
    cells: [row.rank, fittedPerson(row), ...(isFull ? [row.evenings] : []), h("b", null, row.points)],
  }));
  return table(
    isFull ? ["table.rank", "table.name", "season.evenings", "table.points"] : ["table.rank", "table.name", "table.points"],
    rows,
  );
}

/**
 * What an evening has done for a guest in the season. A card is for showing to others, so it has
 * the place only if the guest has climbed, or has asked for their place.
 * @param {Wire.Move} move
 * @param {boolean} showsPlace
 */
export function moveInWords({ gained, points, rank, climbed = 0 }, showsPlace) {
  const words = [t("season.gained", { n: gained, points })];
  if (climbed > 0) words.push(t("season.climbed", { n: climbed, rank }));
  else if (showsPlace) words.push(t(climbed < 0 ? "season.fell" : "season.place", { n: -climbed, rank }));
  return words.join(" · ");
}

/**
 * The host's choice of whether an evening counts.
 * @param {{ evening: string, off_season?: boolean }} evening
 */
export const countsChoice = ({ evening, off_season }) =>
  checkbox(t("season.counts"), !off_season, (counts) =>
    api("PATCH", `evenings/${evening}`, { off_season: !counts }, hostToken()).catch(toastError),
  );
