// The boards on the wall.

import { api } from "../lib/api.js";
import { namesOf, outcomeOf, personName } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { phrase, t } from "../lib/i18n.js";
import { fittedPerson } from "../tournament/tables.js";
import { gameInMatch } from "../tournament/words.js";
import { board } from "../ui/board.js";
import { clock } from "../ui/clock.js";
import { markIcon } from "../ui/icons.js";
import { redraw } from "../ui/shell.js";

/**
 * @param {Wire.RoomSummary} room
 * @param {Wire.Mark} mark
 * @param {...import("../lib/dom.js").Child} after
 */
const player = (room, mark, ...after) =>
  h(
    `span.player.${mark}`,
    { "data-active": (room.turn ?? room.result?.winner) === mark },
    markIcon(mark),
    h("span.grow", null, fittedPerson({ ...room.players[mark], name: namesOf(room.players)[mark] })),
    after,
  );

/** @param {Wire.RoomSummary} room @param {Wire.Mark} mark */
const wins = (room, mark) => h("b", null, room.score[mark]);

/** @param {Wire.RoomSummary} room */
const picture = (room) => h(".picture", { inert: true }, board({ game: room, isPicture: true }));

/** @param {Wire.RoomSummary} room */
const verdict = ({ result, players }) => result && h("p.verdict", null, outcomeOf(result, namesOf(players)));

/**
 * One game's board, with its players above it.
 * @param {Wire.RoomSummary} room
 * @param {boolean} withScore is false in an arena, whose matches are single games
 * @param {boolean} isTieBreak is set if the game is of another variant than its tournament
 */
export const game = (room, withScore, isTieBreak) =>
  h(
    "figure.game",
    { key: room.room, "data-room": room.room },
    h("figcaption", null, player(room, "O", withScore && wins(room, "O")), player(room, "X", withScore && wins(room, "X"))),
    picture(room),
    verdict(room) ?? (isTieBreak && h("p.tie-break", null, t("wall.tieBreak", { game: t(`variant.${room.variant}`) }))),
  );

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
 * @param {Wire.MatchCard} match
 * @param {number} games is how many games the match has
 * @param {Wire.RoomSummary | undefined} room is undefined until the match has begun
 * @param {boolean} online
 */
export function final({ players, bronze }, games, room, online) {
  const [name = "", other = ""] = players.map(personName);
  const title = h("h2", null, t(bronze ? "round.bronze" : "round.final"));
  if (!room) return h(".idle", null, title, h("p", null, phrase("lobby.versus", { name, other })));
  readClocks(room, online);
  const { reading, readAt } = clocks;
  const winner = room.result?.winner && room.players[room.result.winner];
  /** @param {Wire.Mark} mark */
  const finalist = (mark) =>
    player(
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
