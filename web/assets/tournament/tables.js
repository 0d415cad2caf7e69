// A tournament's matches, bracket and standings, for its page and for the wall.

import { h, userText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { table } from "../ui/lists.js";

/** @param {Wire.Tournament} tournament @param {string | null | undefined} player */
export const entrantName = ({ standings }, player) => standings.find((row) => row.player === player)?.name ?? "";

/**
 * @param {Wire.Tournament} tournament
 * @param {Wire.Match} match
 */
export function matchCard(tournament, match) {
  const sides = match.players.map((player, side) => {
    const won = player === match.winner;
    return h(
      "span.entrant",
      { "data-won": won, "data-lost": Boolean(match.winner) && !won },
      h("span.grow", null, userText(entrantName(tournament, player))),
      won && h("span", { role: "img", "aria-label": t("tournament.winner") }, "✓"),
      match.games > 0 && h("b", null, match.wins[side]),
    );
  });
  const note = match.decided ? match.decided !== "games" && t(`decided.${match.decided}`) : t(`tournament.match.${match.status}`);
  const props = {
    key: match.match,
    "data-status": match.status,
    href: match.room && `r/${match.room}${match.players.includes(me.player) && !match.decided ? "" : "?watch"}`,
  };
  return h(match.room ? "a.match" : ".match", props, sides, note && h("small", null, note));
}

/**
 * @param {Wire.Tournament} tournament
 * @param {number} [fromRound]
 * @param {number} [toRound]
 */
export function bracket(tournament, fromRound = 1, toRound = tournament.rounds) {
  const { rounds, matches } = tournament;
  /** @param {number} round */
  const played = (round) => matches.filter((match) => match.round === round);
  /** @param {number} round @param {number} index */
  const toCome = (round, index) => {
    const names = [0, 1].map((side) => entrantName(tournament, played(round - 1)[2 * index + side]?.winner));
    return h(
      ".match.future",
      null,
      names.map((name) => h("span.entrant", null, h("span.grow", null, userText(name || "…")))),
    );
  };
  const columns = Array.from({ length: toRound - fromRound + 1 }, (_, column) => {
    const round = fromRound + column;
    const cards = Array.from({ length: 2 ** (rounds - round) }, (_, index) => {
      const match = played(round)[index];
      return h(".berth", null, match ? matchCard(tournament, match) : toCome(round, index));
    });
    return h(".round", { key: round }, h("h3", null, roundName(rounds - round, round)), cards);
  });
  return h(".bracket", { role: "group", "aria-label": t("tournament.bracket"), tabindex: 0 }, columns);
}

/** @param {number} toGo @param {number} round */
function roundName(toGo, round) {
  const named = /** @type {const} */ (["round.final", "round.semi", "round.quarter"])[toGo];
  return t(named ?? "round.numbered", { round });
}

/**
 * @param {Wire.Tournament} tournament
 * @param {Wire.Standing[]} rows
 * @param {string} [me]
 */
export function standings({ format }, rows, me) {
  const tieBreak = format === "swiss" ? "buchholz" : "sonneborn_berger";
  return table(
    ["table.rank", "table.name", "table.points", `table.${tieBreak}`],
    rows.map((row) => ({
      key: row.player,
      props: { "data-me": row.player === me, "data-gone": row.withdrawn },
      cells: [
        row.rank,
        [userText(row.name), row.withdrawn && h("span.tag", null, t("tournament.left"))],
        h("b", null, row.points),
        row[tieBreak],
      ],
    })),
  );
}

/** @param {Wire.Tournament} tournament */
export const entrantTags = ({ standings }) =>
  h(
    "ul.entrants",
    null,
    standings.map(({ player, name }) => h("li", { key: player }, userText(name))),
  );
