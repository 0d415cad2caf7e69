// A tournament's tables: its entrants before the start, and then its standings and matches. The
// server sends only the page of each list that the viewer has turned to.

import { h } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { pageSubject } from "../lib/links.js";
import { card, iconButton } from "../ui/controls.js";
import { redraw } from "../ui/shell.js";
import { bracket, entrantTags, matchCard, standings } from "./tables.js";
import { roundName } from "./words.js";

/** @typedef {"standings" | "matches"} List */

/**
 * The page of each list, and the round, that the viewer has turned to. A list with no page here
 * follows the viewer's own row or match. The history keeps these, for Back and a reload.
 * @type {Partial<Record<List | "round", number>>}
 */
const turnedTo = { ...history.state };

/** The code of the tournament whose standings and matches the page shows. */
let shown = pageSubject().toUpperCase();

function ask() {
  const { standings = "", round = "", matches = "" } = turnedTo;
  return { query: `tournament=${shown}&player=${me.player}&standings=${standings}&round=${round}&matches=${matches}` };
}

/** @type {Feed<Wire.TablesScreen>} */
export const tablesFeed = new Feed("tables", redraw, ask);

/** @param {typeof turnedTo} change */
function turnTo(change) {
  Object.assign(turnedTo, change);
  history.replaceState(turnedTo, "");
  tablesFeed.follow();
  redraw();
}

/**
 * Switches the tables to another tournament, as an evening's page does between its arena and its
 * play-off.
 * @param {string} tournament
 */
export function showTablesOf(tournament) {
  if (tournament === shown) return;
  shown = tournament;
  tablesFeed.latest = null;
  turnTo({ standings: undefined, round: undefined, matches: undefined });
}

/**
 * The viewer's last few matches in a tournament. It is undefined while the tables are those of
 * another part of the evening.
 * @param {Wire.PlaceScreen} place
 */
export const recentMatches = (place) => (!place.evening || place.tournament === shown ? tablesFeed.latest?.path : undefined);

/** @param {Wire.PlaceScreen} place */
export function results(place) {
  const tables = tablesFeed.latest;
  if (!tables) return h("section.card", null, h("p.muted", null, t("app.loading")));
  const { entrants, standings: rows = [], bracket: columns, standings_page, round, matches_page } = tables;
  if (!round) return card(t("manage.entrants"), null, entrants ? entrantTags(entrants) : nobody());

  const overview = columns ? bracket(columns, place) : rows.length > 0 ? standings(rows, place) : nobody();
  const table = card(
    t(columns ? "tournament.bracket" : "tournament.standings"),
    { key: "table" },
    paged("standings", standings_page, overview),
  );
  // A bracket of two rounds has every match in sight, even on a phone.
  if ((place.format === "arena" && place.status === "finished") || (columns && place.rounds <= 2)) return table;
  const matches = roundCard(place, round, matches_page);
  // A longer bracket is too wide for a phone to show its live round.
  return columns && place.status === "running" ? [matches, table] : [table, matches];
}

const nobody = () => h("p.muted", null, t("tournament.nobody"));

/**
 * @param {Wire.PlaceScreen} place
 * @param {Wire.RoundColumn} column
 * @param {Wire.Paging | undefined} paging
 */
function roundCard(place, { round, matches }, paging) {
  const wanted = turnedTo.round ?? round;
  /**
   * Turns to the round chosen in the menu. Choosing the current round leaves `round` unset, so that
   * the card moves on to later rounds.
   * @param {Event} event
   */
  const onchange = (event) => {
    const chosen = /** @type {HTMLSelectElement} */ (event.target).selectedIndex + 1;
    turnTo({ round: chosen < place.round ? chosen : undefined, matches: undefined });
  };
  const options = Array.from({ length: place.round }, (_, index) =>
    h("option", { ".selected": index + 1 === wanted }, roundName(index + 1, place)),
  );
  const list = matches.length > 0 ? h(".matches", null, matches.map(matchCard)) : h("p.muted", null, t("round.none"));
  return card(
    roundName(round, place),
    { key: "round" },
    paged("matches", paging, list),
    place.round > 1 && h("label.field.pager", null, t("round.choose"), h("select", { onchange }, options)),
  );
}

/**
 * @param {List} list
 * @param {Wire.Paging | undefined} paging
 * @param {import("../lib/dom.js").Child} content
 */
function paged(list, paging, content) {
  if (!paging || paging.pages === 1) return content;
  const page = Math.min(turnedTo[list] ?? paging.page, paging.pages);
  return [pager(list, paging, page), h(".page", { "aria-busy": page !== paging.page }, content)];
}

/** @param {List} list @param {Wire.Paging} paging @param {number} page */
function pager(list, paging, page) {
  /** @param {number} to */
  const turn = (to) => turnTo({ [list]: to });
  /** @param {Event} event */
  const onchange = (event) => turn(/** @type {HTMLSelectElement} */ (event.target).selectedIndex + 1);
  const options = Array.from({ length: paging.pages }, (_, index) =>
    h("option", { ".selected": index + 1 === page }, pageName(paging, index + 1)),
  );
  return h(
    ".row.pager",
    { role: "group", "aria-label": t(`pager.${list}`) },
    iconButton("left", t("pager.previous"), () => turn(page - 1), { off: page === 1 }),
    h("select", { "aria-label": t(`pager.${list}`), onchange }, options),
    iconButton("right", t("pager.next"), () => turn(page + 1), { off: page === paging.pages }),
  );
}

/** @param {Wire.Paging} paging @param {number} page */
function pageName({ pages, size, total }, page) {
  if (!size || !total) return page === pages ? t("pager.lastRounds") : t("pager.part", { page, pages: pages - 1 });
  const first = (page - 1) * size + 1;
  const last = Math.min(page * size, total);
  return t(first === last ? "pager.one" : "pager.range", { first, last, total });
}
