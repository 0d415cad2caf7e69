// An arena's teams, and the organiser's announcement, for every page that shows them.

import { h, userText } from "../lib/dom.js";
import { phrase, t } from "../lib/i18n.js";
import { fittedName } from "./tables.js";

/** @param {Wire.TeamStanding[]} teams */
export const byTeamNumber = (teams) => [...teams].sort((a, b) => a.team - b.team);

/**
 * A bar for each team, as long as its share of the leader's points. Each team keeps its row, so
 * that one bar is seen to overtake another.
 * @param {Wire.TeamStanding[]} teams
 * @param {boolean} hasBegun
 */
export function teamBars(teams, hasBegun) {
  const lead = teams[0]?.points || 1;
  /** @param {Wire.TeamStanding} standing */
  const row = ({ team, name, points, members }) =>
    h(
      "li",
      { key: team, "data-team": String(team), "--share": hasBegun ? points / lead : 1 },
      h("span.grow", null, fittedName(name)),
      h("small", null, t("teams.members", { n: members })),
      hasBegun && h("b", null, points),
    );
  return h("ul.race", { "aria-label": t("teams.title") }, byTeamNumber(teams).map(row));
}

/**
 * Returns the leading team, or null while the best teams are level.
 * @param {Wire.TeamStanding[]} teams
 */
export const soleLeader = ([first, second]) => (first && second && first.rank < second.rank ? first : null);

/** @param {Wire.TeamStanding[]} teams */
export function teamResult(teams) {
  const winner = soleLeader(teams);
  return winner ? phrase("teams.wins", { name: winner.name }) : t("teams.level");
}

/**
 * A band in the colour of the viewer's team, which names the team.
 * @param {Wire.PlaceScreen} place
 */
export function teamBand({ teams, mine }) {
  const own = teams?.find(({ team }) => team === mine?.team);
  return own && h("p.team-band", { "data-team": String(own.team) }, phrase("teams.yours", { name: own.name }));
}

/**
 * Gives the page's header the colour of the player's team, or takes the colour away.
 * @param {Wire.PlaceScreen | null | undefined} place
 */
export function showTeamColour(place) {
  if (typeof place?.mine?.team === "number") document.body.dataset.team = String(place.mine.team);
  else delete document.body.dataset.team;
}

/** @param {{ announcement?: string } | null | undefined} frame */
export const announcement = (frame) =>
  frame?.announcement && h("p.announcement", { key: frame.announcement, role: "status" }, userText(frame.announcement));
