// The boards on the wall.

import { api } from "../lib/api.js";
import { namesIn, outcomeOf, personName } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { phrase, t } from "../lib/i18n.js";
import { fittedPerson } from "../tournament/tables.js";
import { gameInMatch } from "../tournament/words.js";
import { board } from "../ui/board.js";
import { clock } from "../ui/clock.js";
import { sideIcon } from "../ui/icons.js";
import { redraw } from "../ui/shell.js";
import { pickShare } from "./picks.js";

/**
 * One of a board's players, with their team and their share of the audience's picks.
 * @param {Wire.Projection} frame
 * @param {Wire.RoomSummary} room
 * @param {Wire.Mark} mark
 * @param {...import("../lib/dom.js").Child} after
 */
function player({ tournament, badges = [], picks = [] }, room, mark, ...after) {
  const who = room.players[mark];
  const badge = badges.find(({ player }) => player === who?.player);
  const team = badge && h("small.team-badge", { "data-team": String(badge.team) }, userText(badge.name));
  const share = pickShare(picks, room.room, mark === tournament?.options.first ? 0 : 1);
  return h(
    `span.player.${mark}`,
    { "data-active": (room.turn ?? room.result?.winner) === mark },
    sideIcon(mark, room),
    h(
      "span.grow",
      null,
      fittedPerson({ ...who, name: namesIn(room, room.players)[mark] }),
      (team || share) && h("span.tags", null, team, share),
    ),
    after,
  );
}

/** @param {Wire.RoomSummary} room @param {Wire.Mark} mark */
const wins = (room, mark) => h("b", null, room.score[mark]);

/** @param {Wire.RoomSummary} room */
const picture = (room) => h(".picture", { inert: true }, board({ game: room, isPicture: true }));

/** @param {Wire.RoomSummary} room */
const verdict = (room) => room.result && h("p.verdict", null, outcomeOf(room.result, namesIn(room, room.players)));

/**
 * Names a board's game if it is not the one that the wall's heading names: a tie-break, or a game
 * from before an arena's change.
 * @param {Wire.Projection} frame
 * @param {Wire.RoomSummary} room
 */
function otherGame({ tournament }, room) {
  if (!tournament || room.tournament !== tournament.tournament || room.variant === tournament.options.variant) return null;
  const game = t(`variant.${room.variant}`);
  return h("p.tie-break", null, tournament.variants ? game : t("wall.tieBreak", { game }));
}

/**
 * One game's board, with its players.
 * @param {Wire.Projection} frame
 * @param {Wire.RoomSummary} room
 * @param {boolean} withScore is false in an arena, whose matches are single games
 */
export function game(frame, room, withScore) {
  /** @param {Wire.Mark} mark */
  const line = (mark) => player(frame, room, mark, withScore && wins(room, mark));
  return h(
    "figure.game",
    { key: room.room, "data-room": room.room },
    h("figcaption", null, line("O"), line("X")),
    h(".on-board", null, picture(room), verdict(room) ?? otherGame(frame, room)),
  );
}

/**
 * The final's clocks as last read. A room's summary has no running clocks, so they are fetched
 * whenever the final's position changes.
 */
const clocks = { position: "", reading: /** @type {Wire.State["clock"]} */ (null), readAt: 0 };

/** @param {Wire.RoomSummary} room @param {boolean} online */
async function readClocks({ room, game, ply, status, clock }, online) {
  const position = `${room} ${game} ${ply} ${status} ${online}`;
  if (position === clocks.position) return;
  clocks.position = position;
  if (!clock || !online) {
    clocks.reading = null;
    return;
  }
  const readAt = performance.now();
  /** @type {Wire.State | null} */
  const state = await api("GET", `rooms/${room}`).catch(() => null);
  if (position !== clocks.position) return;
  Object.assign(clocks, { reading: state?.clock ?? null, readAt });
  redraw();
}

/**
 * A final, or a match for third place, shown large.
 * @param {Wire.Projection} frame has the match's game, once that has begun
 * @param {Wire.MatchCard} match
 * @param {boolean} online
 */
export function final(frame, { players, bronze }, online) {
  const [[room], games] = [frame.games, frame.tournament?.games_per_match ?? 0];
  const [name = "", other = ""] = players.map(personName);
  const title = h("h2", null, t(bronze ? "round.bronze" : "round.final"));
  if (!room) return h(".idle", null, title, h("p", null, phrase("lobby.versus", { name, other })));
  readClocks(room, online);
  const { reading, readAt } = clocks;
  const winner = room.result?.winner && room.players[room.result.winner];
  /** @param {Wire.Mark} mark */
  const finalist = (mark) =>
    player(
      frame,
      room,
      mark,
      wins(room, mark),
      reading && clock({ ms: reading[mark], runningSince: reading.running === mark ? readAt : null }),
    );
  return h(
    ".final",
    { "data-room": room.room },
    picture(room),
    h(
      ".stack",
      null,
      title,
      finalist("O"),
      finalist("X"),
      h("p.muted", null, `${t(`variant.${room.variant}`)} · ${gameInMatch(room.game, games)}`),
      room.result &&
        h("p.verdict", null, winner ? phrase("wall.winsGame", { name: personName(winner), n: room.game }) : t("result.draw")),
    ),
  );
}
