// A tournament's matches, bracket, standings and podium, for its page and for the wall.

import { personName } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { phrase, t } from "../lib/i18n.js";
import { face } from "../ui/face.js";
import { icon } from "../ui/icons.js";
import { table } from "../ui/lists.js";
import { streakSign } from "./arena.js";
import { roundName } from "./words.js";

const SHORT_NAME = 9;

/**
 * Estimates a text's width in letters. A wide character, as in Chinese, counts as 1.7.
 * @param {string} text
 */
export const widthOf = (text) => [...text].length + (text.match(/[\u2e80-\u{10ffff}MW]/gu)?.length ?? 0) * 0.7;

/**
 * A name that carries its width in letters, so that the wall's styles can shrink a long name rather
 * than cut it.
 * @param {string} name
 */
export const fittedName = (name) =>
  h("bdi.fitted", { "data-long": widthOf(name) > SHORT_NAME, "--letters": widthOf(name) }, name);

/** A face and a {@link fittedName}. @param {Wire.Who} who */
export function fittedPerson(who) {
  const program = who.program && h("span.unseen", null, ` ${t("seat.program")}`);
  return h("span.person", { "data-team": who.team?.toString() }, face(who), fittedName(personName(who)), program);
}

/** @param {Wire.TableRow} row */
function recordOf({ played, forfeits: [won, lost] = [], byes }) {
  const [w = 0, d = 0, l = 0] = played ?? [];
  const parts = [
    played && t("table.played", { w, d, l }),
    won && t("table.forfeitsWon", { n: won }),
    lost && t("table.forfeitsLost", { n: lost }),
    byes && t("table.byes", { n: byes }),
  ].filter(Boolean);
  return parts.length > 0 && h("small.record", null, parts.join(" · "));
}

/** @param {Wire.MatchCard} match */
export function matchCard({ players, room, status, wins, winner, decided, mine, bronze, is_leading_in }) {
  const sides = players.map((who, side) =>
    h(
      "span.entrant",
      { "data-won": side === winner, "data-lost": winner !== undefined && side !== winner },
      h("span.grow", null, who.name ? fittedPerson(who) : "…"),
      side === winner && h("span", { role: "img", "aria-label": t("tournament.winner") }, "✓"),
      wins && h("b", null, wins[side]),
    ),
  );
  if (!status) return h(".match.future", null, sides, bronze && h("small", null, t("round.bronze")));
  const news = decided
    ? decided !== "games" && t(`decided.${decided}`)
    : t(`tournament.match.${is_leading_in ? "soon" : status}`);
  const note = [bronze && t("round.bronze"), news].filter(Boolean).join(" · ");
  const href = room && `r/${room}${mine && !decided ? "" : "?watch"}`;
  return h(
    room ? "a.match" : ".match",
    { key: room, "data-status": status, "data-me": mine, href },
    sides,
    note && h("small", null, note),
  );
}

/** @param {Wire.RoundColumn[]} columns @param {Wire.TournamentSummary} tournament */
export function bracket(columns, tournament) {
  /** @param {Wire.RoundColumn} column */
  const roundOf = ({ round, matches }) =>
    h(
      ".round",
      { key: round },
      h("h3", null, roundName(round, tournament)),
      matches.map((match) => !match.bronze && h(".berth", null, matchCard(match))),
    );
  const third = columns.at(-1)?.matches.find(({ bronze }) => bronze);
  return [
    h(".bracket", { role: "group", "aria-label": t("tournament.bracket"), tabindex: 0 }, columns.map(roundOf)),
    third && h(".third", null, matchCard(third)),
  ];
}

/**
 * The tie-break figures that separate a row from others with the same points.
 * @param {Wire.TableRow} row
 */
function splitOf({ splits = [] }) {
  const parts = splits.map(({ by, value = 0 }) => t(/** @type {import("../lib/i18n.js").Key} */ (`split.${by}`), { n: value }));
  return parts.length > 0 && h("small", null, parts.join(" · "));
}

/** @param {Wire.TableRow} row */
function tagOf({ unplaced, withdrawn, resting }) {
  if (unplaced) return t("tournament.unplaced");
  return withdrawn ? t("tournament.left") : resting && t("arena.restingTag");
}

/**
 * The table of standings. A running arena's shows streaks, and each row's share of the leader's
 * points. Other tables show tie-breaks, if any were needed.
 * @param {Wire.TableRow[]} rows
 * @param {Wire.TournamentSummary} tournament
 */
export function standings(rows, { format, status }) {
  const isRace = format === "arena" && status === "running";
  const hasTies = !isRace && rows.some((row) => row.splits);
  const lead = isRace && rows[0]?.rank === 1 ? rows[0].points : 0;
  /** @type {import("../lib/i18n.js").Key[]} */
  const headings = ["table.rank", "table.name", "table.points"];
  if (isRace || hasTies) headings.push(isRace ? "table.streak" : "table.split");
  return table(
    headings,
    rows.map((row) => {
      const tag = tagOf(row);
      const cells = [
        row.unplaced ? "–" : row.rank,
        [fittedPerson(row), tag && h("span.tag", null, tag), recordOf(row)],
        h("b", null, row.points),
      ];
      return {
        key: row.name,
        props: {
          "data-me": row.mine,
          "data-gone": row.withdrawn,
          "--share": lead && row.points / lead,
        },
        cells: [...cells, isRace ? streakSign(row.streak) : splitOf(row)].slice(0, headings.length),
      };
    }),
  );
}

/** @param {Wire.Who[]} best the champion first */
export function podium(best) {
  const steps = best.map((who, index) =>
    h("li", { "--place": index }, fittedPerson(who), h("b", { "aria-hidden": true }, index + 1)),
  );
  return h(
    ".champion",
    null,
    icon("trophy"),
    best[0] && h("h2", null, phrase("tournament.champion", { name: personName(best[0]) })),
    h("ol.podium", null, steps),
  );
}

/** @param {Wire.Who[]} entrants */
export const entrantTags = (entrants) =>
  h(
    "ul.entrants",
    null,
    entrants.map((who) => h("li", { key: who.name }, fittedPerson(who))),
  );
