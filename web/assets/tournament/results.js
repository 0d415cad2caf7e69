// The entrants, or a page of the standings and of the matches. The server sends only the pages that are turned to.

import { h } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { pageSubject } from "../lib/links.js";
import { card, iconButton } from "../ui/controls.js";
import { redraw } from "../ui/shell.js";
import { bracket, entrantTags, matchCard, standings } from "./tables.js";

/** @typedef {"standings" | "matches"} List */

/**
 * Until a list is turned, it follows this player's own row or match. The history keeps the pages, for Back and a reload.
 * @type {Partial<Record<List, number>>}
 */
const turnedTo = { ...history.state };

function path() {
  const { standings = "", matches = "" } = turnedTo;
  return `tournaments/${pageSubject()}/tables?player=${me.player}&standings=${standings}&matches=${matches}`;
}

/** @type {Feed<Wire.TablesScreen>} */
export const tablesFeed = new Feed(path, redraw);

/** @param {Wire.PlaceScreen} place */
export function results({ tournament, format, rounds }) {
  const tables = tablesFeed.latest;
  if (!tables) return h("section.card", null, h("p.muted", null, t("app.loading")));
  const { entrants, standings: rows, standings_page, rounds: columns, matches_page } = tables;
  if (!columns?.[0])
    return card(t("manage.entrants"), null, entrants ? entrantTags(entrants) : h("p.muted", null, t("tournament.nobody")));

  const download = h("a.button", { href: `api/v1/tournaments/${tournament}/standings.csv`, download: true }, t("table.csv"));
  if (!rows) return card(t("tournament.bracket"), null, paged("matches", matches_page, bracket(columns, rounds)), download);
  const { round, matches } = columns[0];
  return [
    card(t("tournament.standings"), null, paged("standings", standings_page, standings(rows, format)), download),
    card(t("round.numbered", { round }), null, paged("matches", matches_page, h(".matches", null, matches.map(matchCard)))),
  ];
}

/** @param {List} list @param {Wire.Paging | undefined} paging @param {import("../lib/dom.js").Child} content */
function paged(list, paging, content) {
  if (!paging || paging.pages === 1) return content;
  const page = Math.min(turnedTo[list] ?? paging.page, paging.pages);
  return [pager(list, paging, page), h(".page", { "aria-busy": page !== paging.page }, content)];
}

/** @param {List} list @param {Wire.Paging} paging @param {number} page */
function pager(list, paging, page) {
  /** @param {number} to */
  const turn = (to) => {
    turnedTo[list] = to;
    history.replaceState(turnedTo, "");
    tablesFeed.socket.reconnect();
    redraw();
  };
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
