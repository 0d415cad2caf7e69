// A tournament's results, with those of its play-off, laid out for printing.

import { api } from "../lib/api.js";
import { titleOf } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { pageSubject } from "../lib/links.js";
import { followSelf } from "../me/self.js";
import { fittedPerson, podium } from "../tournament/tables.js";
import { teamBars, teamResult } from "../tournament/teams.js";
import { button } from "../ui/controls.js";
import { gameName, progressOf } from "../ui/lists.js";
import { failure, loading, redraw, show } from "../ui/shell.js";

/**
 * @typedef {object} Page
 * @property {Wire.Tournament[]} tournaments has the tournament, and then its play-off if any
 * @property {Wire.Evening | null} evening is set if the tournaments are part of an evening
 * @property {unknown} problem is why the results could not be loaded
 */

/** @type {Page} */
const page = { tournaments: [], evening: null, problem: null };

followSelf();

async function load() {
  try {
    /** @type {Wire.Tournament} */
    const asked = await api("GET", `tournaments/${pageSubject()}?live`);
    const other = asked.play_off_of || asked.play_off;
    /** @type {Wire.Tournament[]} */
    const others = other ? [await api("GET", `tournaments/${other}?live`)] : [];
    page.evening = asked.evening ? await api("GET", `evenings/${asked.evening}`) : null;
    page.tournaments = asked.play_off_of ? [...others, asked] : [asked, ...others];
  } catch (error) {
    page.problem = error;
  }
  redraw();
}

show(() => {
  const [first, last = first] = page.tournaments;
  if (!first || !last) return page.problem ? failure(t("app.missing"), page.problem) : loading(t("app.loading"));
  return { title: t("print.title"), main: sheet(first, last) };
});
load();

/** @param {Wire.Tournament} first @param {Wire.Tournament} last is the play-off, or else `first` */
function sheet(first, last) {
  const { evening } = page;
  /** @param {Wire.Standing} row */
  const line = (row) =>
    h(
      "li",
      null,
      h("span.rank", null, row.unplaced ? "–" : row.rank),
      h("span.grow", null, fittedPerson(row)),
      h("b", null, row.points),
    );
  const best = evening ? evening.podium : last.podium;
  // A skipped arena has no standings worth printing.
  const table = first.matches.length > 0 ? first : last;
  return h(
    ".printed.stack",
    null,
    h(
      ".row",
      null,
      h("h1.grow", null, userText(titleOf(first))),
      button(t("print.now"), () => print(), { kind: "primary" }),
    ),
    h(
      "p.muted",
      null,
      `${gameName(first.options)} · ${t(`format.${first.format}`)} · ${evening ? t(`evening.now.${evening.step}`) : progressOf(last)}`,
    ),
    best && podium(best),
    table === first &&
      first.teams && [first.status === "finished" && h("h2", null, teamResult(first.teams)), teamBars(first.teams, true)],
    h("h2", null, t(table === last ? "tournament.standings" : "print.beforePlayOff")),
    h("ol.everyone", null, table.standings.map(line)),
  );
}
