// The end of an evening or a tournament on the wall: the awards, the podium and the closing screen.

import { awardList, awardReason, awardTitle } from "../evening/awards.js";
import { seasonName, seasonTable } from "../evening/season.js";
import { dateOf, personName, titleOf } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { podium, widthOf } from "../tournament/tables.js";
import { announcement, teamBars, teamResult } from "../tournament/teams.js";
import { confetti } from "../ui/confetti.js";
import { face } from "../ui/face.js";

/** @param {Wire.Award} award */
export function awardShow(award) {
  const name = personName(award.player);
  return h(
    ".award-show",
    { key: award.kind, role: "status" },
    h("h1", null, awardTitle(award)),
    face(award.player, true),
    h("b", { "--letters": widthOf(name) }, userText(name)),
    h("p", null, awardReason(award)),
  );
}

/**
 * @param {Wire.Projection} frame
 * @param {Wire.Who[]} best
 * @param {Wire.TournamentSummary} tournament
 */
export function ceremony(frame, best, tournament) {
  const { teams } = frame;
  return h(
    ".ceremony",
    { key: tournament.tournament },
    h("h1", null, userText(titleOf(tournament))),
    podium(best),
    teams && h(".teams", null, h("h2", null, teamResult(teams)), teamBars(teams, true)),
    announcement(frame),
    confetti(),
  );
}

/** @param {Wire.SeasonLeaders} season */
export const seasonLeaders = (season) => [h("h2", null, userText(seasonName(season))), seasonTable(season.standings, false)];

/**
 * The screen that stays up after an evening.
 * @param {Wire.Closing} closing
 * @param {Wire.SeasonLeaders | undefined} season
 * @param {import("../lib/dom.js").Child} joining the QR code
 */
export function closingScreen({ name, began_at, podium: best, awards, teams }, season, joining) {
  const title = name || t("evening.name");
  return h(
    ".wall.closing",
    { "data-playing": true },
    h(".heading", null, h("h1", { "--letters": widthOf(title) }, userText(title)), h("p", null, dateOf(began_at))),
    h(".centre", { class: !season && "alone" }, podium(best), awards && awardList(awards)),
    season && h(".side", null, seasonLeaders(season)),
    joining,
    h(".ticker", null, teams ? h("p.cheer", null, teamResult(teams)) : h("p.rule", null, t("wall.thanks"))),
  );
}
