// A tournament's matches, bracket and standings, for its page and for the wall.

import { h, userText } from "../lib/dom.js";
import { personName, t } from "../lib/i18n.js";
import { table } from "../ui/lists.js";

/** @param {Wire.MatchCard} match */
export function matchCard({ names, room, status, wins, winner, decided, mine }) {
  const sides = names.map((name, side) =>
    h(
      "span.entrant",
      { "data-won": side === winner, "data-lost": winner !== undefined && side !== winner },
      h("span.grow", null, userText(personName(name) || "…")),
      side === winner && h("span", { role: "img", "aria-label": t("tournament.winner") }, "✓"),
      wins && h("b", null, wins[side]),
    ),
  );
  if (!status) return h(".match.future", null, sides);
  const note = decided ? decided !== "games" && t(`decided.${decided}`) : t(`tournament.match.${status}`);
  const href = room && `r/${room}${mine && !decided ? "" : "?watch"}`;
  return h(
    room ? "a.match" : ".match",
    { key: room, "data-status": status, "data-me": mine, href },
    sides,
    note && h("small", null, note),
  );
}

/** @param {Wire.RoundColumn[]} columns @param {number} rounds how many the tournament has */
export function bracket(columns, rounds) {
  return h(
    ".bracket",
    { role: "group", "aria-label": t("tournament.bracket"), tabindex: 0 },
    columns.map(({ round, matches }) =>
      h(
        ".round",
        { key: round },
        h("h3", null, roundName(round, rounds)),
        matches.map((match) => h(".berth", null, matchCard(match))),
      ),
    ),
  );
}

/** @param {number} round @param {number} rounds */
function roundName(round, rounds) {
  if (round === rounds) return t("round.final");
  if (round === rounds - 1) return t("round.semi");
  if (round === rounds - 2) return t("round.quarter");
  return t("round.numbered", { round });
}

/** @param {Wire.TableRow[]} rows @param {Wire.Format} format */
export function standings(rows, format) {
  return table(
    ["table.rank", "table.name", "table.points", format === "swiss" ? "table.buchholz" : "table.sonneborn_berger"],
    rows.map((row) => ({
      key: row.name,
      props: { "data-me": row.mine, "data-gone": row.withdrawn },
      cells: [
        row.rank,
        [userText(personName(row.name)), row.withdrawn && h("span.tag", null, t("tournament.left"))],
        h("b", null, row.points),
        row.tie_break,
      ],
    })),
  );
}

/** @param {string[]} names */
export const entrantTags = (names) =>
  h(
    "ul.entrants",
    null,
    names.map((name) => h("li", { key: name }, userText(name))),
  );
