// Rows for rooms, tournaments and ratings, shared by the pages that list them.

import { clockName, namesIn, titleOf } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { phrase, t } from "../lib/i18n.js";
import { card } from "./controls.js";
import { icon } from "./icons.js";

/** @import { Child, Props } from "../lib/dom.js" */

/** @param {{ variant?: Wire.Variant, clock?: Wire.TimeControl | null }} game */
export const gameName = ({ variant = "classic", clock }) => t(`variant.${variant}`) + (clock ? ` · ${clockName(clock)}` : "");

/**
 * A tournament's game, or all of an arena's games.
 * @param {Pick<Wire.TournamentSummary, "options" | "variants">} tournament
 */
export const gamesName = ({ options, variants }) =>
  variants?.map((variant) => t(`variant.${variant}`)).join(t("app.comma")) ?? gameName(options);

/**
 * Whether a finished tournament has a row in a list. An evening has only one: that of the part
 * which has decided it.
 * @param {Wire.TournamentSummary} tournament
 */
export const isListedItself = ({ evening, play_off, called_off }) => !evening || !(play_off || called_off);

/** @param {Wire.RoomRow | Wire.Game} game */
export function playersIn(game) {
  const { players } = game;
  const names = namesIn(game, players);
  if (players.O && players.X) return phrase("lobby.versus", { name: names.O, other: names.X });
  return phrase("lobby.waits", { name: players.O ? names.O : names.X });
}

/** @param {Wire.TournamentSummary} tournament */
export function progressOf({ format, status, paused, abandoned, called_off, ended_early, round, rounds, entrants }) {
  if (status === "open") return t("tournament.open", { n: entrants });
  if (abandoned) return t(called_off ? "tournament.calledOff" : "tournament.abandoned");
  if (ended_early) return t("tournament.endedEarly", { round });
  if (status === "finished") return t("tournament.finished");
  if (format === "arena") return t(paused ? "arena.paused" : "arena.running", { n: entrants });
  return t(paused ? "tournament.paused" : "tournament.round", { round, rounds });
}

/** @param {Wire.TournamentSummary} tournament */
export const tournamentRow = (tournament) =>
  tournamentLink(tournament, t(tournament.takes_entries ? "tournament.enter" : "home.watch"));

/** @param {Wire.TournamentSummary} tournament @param {string} action */
export function tournamentLink(tournament, action) {
  // A play-off has only one of its evening's games.
  const about = [progressOf(tournament), !(tournament.evening && tournament.play_off_of) && gamesName(tournament)]
    .filter(Boolean)
    .join(" · ");
  return h(
    "li",
    { key: tournament.tournament },
    h(
      "a",
      { href: `t/${tournament.tournament}` },
      icon("trophy"),
      h("span.grow", null, h("b", null, userText(titleOf(tournament))), h("small", null, about)),
      h("span.tag", null, action),
    ),
  );
}

/**
 * A ranking table.
 * @param {import("../lib/i18n.js").Key[]} headings
 * @param {{ key: string, cells: Child[], props?: Props }[]} rows whose second cell is a name
 */
export function table(headings, rows) {
  const head = headings.map((heading) => h("th", { scope: "col" }, t(heading)));
  const body = rows.map(({ key, cells, props }) =>
    h(
      "tr",
      { key, ...props },
      cells.map((cell) => h("td", null, cell)),
    ),
  );
  return h("table.ranking", null, h("thead", null, h("tr", null, head)), h("tbody", null, body));
}

/**
 * A rating as text. A provisional rating, which rests on few games, has a question mark, as in
 * chess.
 * @param {Wire.Rating} rating
 */
export const ratingOf = ({ rating, provisional }) => `${Math.round(rating)}${provisional ? "?" : ""}`;

/** @param {Wire.Rating} rating */
export const recordOf = ({ wins, draws, losses }) => `${wins}–${draws}–${losses}`;

/** @param {Wire.Rating} rating */
const ratingCard = (rating) =>
  card(
    t(`variant.${rating.variant}`),
    null,
    h("b.figure", null, ratingOf(rating)),
    h("small", null, `${t("table.record")} ${recordOf(rating)}`),
  );

/** @param {Wire.Rating[]} ratings */
export const ratingCards = (ratings) => h(".ratings", null, ratings.map(ratingCard));
