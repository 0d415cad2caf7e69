// A game's replay: its positions move by move, with the analysis once the game has ended.

import { api } from "../lib/api.js";
import { whenChanged } from "../lib/changes.js";
import { nameOf, namesIn, outcomeOf, placeOf, reasonOf, rulesOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { explain, phrase, t } from "../lib/i18n.js";
import { creatorToken } from "../lib/identity.js";
import { pageSubject } from "../lib/links.js";
import { followSelf } from "../me/self.js";
import { drawingOf, gradeAt, judgement, moveList, moverOf, turningPointOf } from "../replay/analysis.js";
import { graph } from "../replay/graph.js";
import { isOverAt, movesToCopy, playOnButtons } from "../replay/practice.js";
import { isInPuzzle, puzzleView, tryAgainButton } from "../replay/puzzles.js";
import { shareGame } from "../replay/share.js";
import { fittedName } from "../tournament/tables.js";
import { board } from "../ui/board.js";
import { button, card, iconButton } from "../ui/controls.js";
import { failure, loading, redraw, show } from "../ui/shell.js";
import { portrait, statusLines } from "../ui/status.js";

/**
 * @typedef {object} Page
 * @property {Wire.Game | null} game is null until its record has loaded
 * @property {Wire.Positions} boards has the position before the first move, and after each move
 * @property {Wire.Analysis | null} analysis arrives later, and only for a game that has ended
 * @property {unknown} problem is why the game or its analysis could not be loaded
 * @property {number} ply is how many moves have been made in the position on the screen
 * @property {boolean} isPlyChosen is set once the address or the viewer has chosen a move
 * @property {number} retry is the timer for asking a busy server again
 */

/** @type {Page} */
const page = { game: null, boards: { positions: [] }, analysis: null, problem: null, ply: 0, isPlyChosen: false, retry: 0 };

followSelf();
show(() => {
  if (page.game)
    return { title: t("replay.title"), main: (isInPuzzle() && puzzleView(page.game, page.boards)) || replay(page.game) };
  return page.problem ? failure(t("replay.missing"), page.problem) : loading(t("app.loading"));
});
refresh();
whenChanged(`games/${pageSubject()}`, refresh);

/** Loads the game, and tries again later if a busy server says how long to wait. */
async function refresh() {
  clearTimeout(page.retry);
  try {
    await load();
    page.problem = null;
  } catch (error) {
    const wait = /** @type {Partial<Wire.Error>} */ (error).retry_ms;
    if (wait) page.retry = setTimeout(refresh, wait);
    page.problem = wait ? null : error;
  }
  redraw();
}

/**
 * Fetches the game's record, positions and analysis. The first load opens on the move in the
 * address, or else the last until the analysis says where the game turned. Later loads bring
 * changed names, and the new moves of a game in play.
 */
async function load() {
  const path = `games/${pageSubject()}`;
  /** @type {Wire.Game} */
  const record = await api("GET", path, undefined, creatorToken());
  if (!page.game?.ended_at) page.boards = await api("GET", `${path}/positions`);
  if (!page.game) openAt(record);
  else if (page.ply === page.game.moves.length || page.ply > record.moves.length) page.ply = record.moves.length;
  page.game = record;
  redraw();
  if (!record.ended_at || page.analysis) return;
  /** @type {Wire.Analysis} */
  const analysis = await api("GET", `${path}/analysis`);
  const turn = turningPointOf(record, analysis);
  if (turn && !page.isPlyChosen) page.ply = turn.index + 1;
  page.analysis = analysis;
}

/** @param {Wire.Game} game */
function openAt({ moves, ended_at }) {
  const typed = /^\d+$/.exec(new URLSearchParams(location.search).get("move") ?? "");
  page.ply = typed ? Math.min(Number(typed), moves.length) : moves.length;
  // Somebody who follows a game in play wants to see its end.
  page.isPlyChosen = typed !== null || !ended_at;
}

/** @param {number} wanted */
function goTo(wanted) {
  page.isPlyChosen = true;
  page.ply = Math.max(0, Math.min(wanted, page.game?.moves.length ?? 0));
  keepPlyInAddress();
  redraw();
}

/**
 * Writes the current move into the address. Safari refuses more than a hundred such changes in ten
 * seconds, which the slider can reach, so a refused change is tried again.
 */
function keepPlyInAddress() {
  try {
    history.replaceState(null, "", `${location.pathname}?move=${page.ply}`);
  } catch {
    setTimeout(keepPlyInAddress, 1000);
  }
}

addEventListener("keydown", (event) => {
  // The board, the slider and the link use these keys themselves.
  const taken = event.defaultPrevented || event.target instanceof HTMLInputElement || event.altKey || event.metaKey;
  const wanted = { ArrowLeft: page.ply - 1, ArrowRight: page.ply + 1, Home: 0, End: Number.POSITIVE_INFINITY }[event.key];
  if (taken || wanted === undefined || isInPuzzle()) return;
  event.preventDefault();
  goTo(wanted);
});

/** @param {Wire.Game} game */
function replay(game) {
  const { boards, analysis, ply } = page;
  const names = namesIn(game, game.players);
  const result = ply === game.moves.length ? game.result : null;
  const judged = analysis?.moves[ply - 1];
  const position = { ply, board: "", last: null, ...boards.positions[ply] };
  /** @param {Wire.Mark} mark */
  const seat = (mark) =>
    h(
      `.seat.${mark}`,
      { "data-active": game.result?.winner === mark },
      portrait(
        game.players.O?.player === game.players.X?.player ? null : game.players[mark],
        mark,
        game,
        game.result?.winner === mark,
      ),
      h("strong", null, fittedName(names[mark])),
    );
  const lastMove =
    position.last === null
      ? t("replay.start")
      : phrase("room.played", { name: nameOfMover(game, moverOf(game, ply - 1), ply - 1), place: placeOf(position.last, game) });

  return h(
    ".table.replay",
    null,
    h(
      ".above",
      null,
      h(".scoreboard", null, seat("O"), h(".score", null, h("small", null, t("app.versus"))), seat("X")),
      statusLines(
        game.result?.winner,
        game.ended_at
          ? [ply < game.moves.length && `${t("replay.inTheEnd")} `, ...outcomeOf(game.result, names)].filter(Boolean)
          : [t("replay.inPlay")],
        game.result ? reasonOf(game.result, names, game) : [],
      ),
    ),
    h(
      ".stage",
      null,
      board({
        game: { ...game, ...position, status: result ? "finished" : "playing", result },
        legal: result ? undefined : boards.legal?.[ply],
        turn: result ? null : moverOf(game, ply),
        ...(judged && drawingOf(game, judged, ply - 1)),
      }),
    ),
    h(
      ".below",
      null,
      h(
        ".comment",
        { "aria-live": "polite", "data-verdict": judged && gradeAt(game, judged, ply - 1) },
        h("b", null, lastMove),
        judged && h("p", null, judgement(game, judged, ply - 1)),
      ),
      stepper(game.moves.length),
      card(
        t("analysis.title"),
        null,
        analysis && [graph(game, analysis, { ply, goTo }), tryAgainButton(game, analysis)],
        h("p.muted", null, analysisNote(game)),
        moveList(game, analysis, { ply, goTo }),
      ),
    ),
    h(
      ".aside",
      null,
      card(
        t(`variant.${game.variant}`),
        null,
        h("p.muted", null, rulesOf(game)),
        h(
          ".row.onward",
          null,
          game.ended_at && playOnButtons(game, ply),
          button(t("share.send"), () => shareGame(game.game_id, ply), { icon: "share" }),
        ),
        game.ended_at && isOverAt(game, ply) && h("p.muted", null, t("replay.overHere")),
        movesToCopy(game, ply),
        game.room && h("a.button", { href: `r/${game.room}?back` }, t("replay.room")),
      ),
    ),
  );
}

/**
 * Names who made a move. That may not be the seat's last player: the seat may have changed hands,
 * and the first moves may have been set up.
 * @param {Wire.Game} game
 * @param {Wire.Mark} mark
 * @param {number} index
 */
function nameOfMover(game, mark, index) {
  if (index < (game.start_ply ?? 0)) return nameOf(null, mark, game);
  const earlier = game.handovers?.find((handover) => handover.mark === mark && index < handover.ply);
  const shared = game.players.O !== null && game.players.O.player === game.players.X?.player;
  return nameOf(shared ? null : (earlier?.from ?? game.players[mark]), mark, game);
}

/** @param {Wire.Game} game */
function analysisNote(game) {
  if (page.analysis) return t(page.analysis.exact ? "analysis.exact" : "analysis.estimate");
  if (!game.ended_at) return t("analysis.later");
  return page.problem ? explain(page.problem) : t("analysis.working");
}

/** The slider and buttons that go through the moves. @param {number} last */
function stepper(last) {
  const { ply } = page;
  const slider = {
    type: "range",
    max: last,
    ".value": ply,
    "aria-label": t("replay.move"),
    oninput: (/** @type {Event} */ event) => goTo(Number(/** @type {HTMLInputElement} */ (event.target).value)),
  };
  return h(
    ".stepper",
    null,
    iconButton("first", t("replay.first"), () => goTo(0), { off: ply === 0 }),
    iconButton("left", t("replay.previous"), () => goTo(ply - 1), { off: ply === 0 }),
    h("label", null, h("b", null, `${ply} / ${last}`), h("input", slider)),
    iconButton("right", t("replay.next"), () => goTo(ply + 1), { off: ply === last }),
    iconButton("last", t("replay.last"), () => goTo(last), { off: ply === last }),
  );
}
