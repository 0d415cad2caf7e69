import { columnName, hasCoordinates, otherMark, placeOf } from "../lib/describe.js";
import { h, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { hasStones, sideName, stoneOf } from "../lib/sides.js";
import { sideIcon } from "./icons.js";
import { describeTarget, smallBoardOf, smallBoards } from "./small_boards.js";

/**
 * @typedef {Wire.Position & Pick<Wire.State, "width" | "height" | "status" | "result">} Game
 *
 * @typedef {object} BoardView What a board shows, and what it does on a press.
 * @property {Game} game
 * @property {number[]} [legal] the cells open to the side to move, whoever that is
 * @property {string} [sends] in ultimate, the small board that each legal cell sends to
 * @property {boolean} [showsSending] draws where the last move has sent the side to move
 * @property {Wire.Mark | null} [turn]
 * @property {(cell: number) => void} [onPlay] set while this device may move
 * @property {(cell: number) => void} [onAim] is called for a first touch on a cell that is narrower
 *   than a finger
 * @property {() => void} [onIllegal] is called for a press on an empty cell that may not be played
 * @property {number} [aimed] the cell that a first touch has picked
 * @property {number} [pending] a move that the server has not confirmed yet
 * @property {number} [hint] a suggested move
 * @property {number[]} [marked] cells to draw a ring around
 * @property {{ first: Wire.Mark, cells: number[] }} [sequel] moves that could follow, which are
 *   drawn faintly with their numbers
 * @property {number[]} [byAge] in vanishing, the marks from the oldest on, which are then numbered
 * @property {Map<number, number>} [votes] the number of votes for each cell
 * @property {number} [ownVote]
 * @property {boolean} [isPicture] set for a board that is only looked at. It has no coordinates,
 *   and is out of the tab order in browsers that have no `inert`
 */

/**
 * A cell narrower than FINGER_PIXELS is aimed at with one touch, and played with a second. If it is
 * narrower than TINY_PIXELS, the board zooms meanwhile, until the cell is ZOOMED_PIXELS wide.
 */
const FINGER_PIXELS = 40;
const TINY_PIXELS = 32;
const ZOOMED_PIXELS = 48;

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], Home: [-99, 0], End: [99, 0] };

/**
 * The <ttt-board> element, used by the room, the replay, the lessons and the wall. It knows no
 * rules: it draws the BoardView that board() gives it.
 */
class Board extends HTMLElement {
  /** @type {BoardView} */
  #view = { game: { width: 0, height: 0, ply: 0, board: "", last: null, status: "waiting", result: null } };
  #focused = 0;
  /** Whether the last input was a touch, and not the mouse or the keyboard. */
  #touched = false;
  /**
   * The cell under the mouse or the keyboard, so that ultimate can show where a move there sends.
   * @type {number | undefined}
   */
  #pointedAt;
  /**
   * The CSS variables of the zoom, or null. The board grows around the first cell that was touched,
   * so that the cell stays under the finger.
   * @type {Record<string, string | number> | null}
   */
  #zoom = null;

  /** @param {BoardView} view */
  set view(view) {
    if (this.#focused >= view.game.board.length) this.#focused = 0;
    if (view.aimed === undefined) this.#zoom = null;
    this.#view = view;
    this.#draw();
  }

  #draw() {
    const { game, turn, onPlay, aimed, isPicture } = this.#view;
    const legal = new Set(this.#view.legal);
    const isLabelled = hasCoordinates(game) && !isPicture;
    Object.assign(this.dataset, { status: game.status, turn: turn ?? "", size: styleOf(game) });
    this.toggleAttribute("data-playable", Boolean(onPlay));
    this.toggleAttribute("data-labelled", isLabelled);
    this.toggleAttribute("data-zoomed", this.#zoom !== null);
    this.style.setProperty("--columns", String(game.width));
    this.style.setProperty("--rows", String(game.height));

    const rows = Array.from({ length: game.height }, (_, row) =>
      h(
        ".cells",
        { role: "row" },
        Array.from({ length: game.width }, (_, column) => this.#cell(row, column, legal)),
      ),
    );
    const grid = {
      role: "grid",
      "aria-label": t("board.label"),
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#moveFocus(event),
      onpointerdown: (/** @type {PointerEvent} */ event) => {
        this.#touched = event.pointerType === "touch";
      },
      onpointerover: (/** @type {PointerEvent} */ { pointerType, target }) =>
        pointerType === "mouse" &&
        this.#pointAt(/** @type {Element} */ (target).closest("[data-cell]")?.getAttribute("data-cell")),
      onpointerleave: () => this.#pointAt(null),
    };
    const considered = onPlay ? (aimed ?? this.#pointedAt) : undefined;
    const [under, over] = game.small_boards ? smallBoards(this.#view, considered) : [];
    const field = h(
      ".field",
      null,
      under,
      h(".grid", grid, rows),
      over,
      winningLine(game),
      isLabelled && coordinates(game, aimed),
    );
    render(this, h(".tray", this.#zoom, field));
  }

  /** @param {number} row @param {number} column @param {Set<number>} legal */
  #cell(row, column, legal) {
    const { game, turn, onPlay, pending, hint, aimed, votes, ownVote, isPicture, sends, marked, sequel, byAge = [] } = this.#view;
    const sided = { turn, ...game };
    const cell = row * game.width + column;
    const placed = game.board[cell] === "." ? null : game.board[cell];
    const mark = placed ?? ((cell === pending || cell === aimed) && turn);
    const smallBoard = game.small_boards?.[smallBoardOf(cell)] ?? ".";
    const notes = {
      last: cell === game.last,
      winning: game.result?.line.includes(cell) && !game.small_boards,
      fading: cell === game.fading,
      hint: cell === hint,
      marked: marked?.includes(cell),
      aimed: cell === aimed,
      voted: cell === ownVote,
    };
    const noted = /** @type {(keyof typeof notes)[]} */ (Object.keys(notes)).filter((note) => notes[note]);
    const label = [
      placeOf(cell, game),
      placed ? sideName(placed, sided) : t("board.empty"),
      ...noted.map((note) => t(`board.${note}`)),
    ];
    const count = votes?.get(cell);
    if (count) label.push(t("board.votes", { n: count }));
    if (smallBoard !== ".") label.push(smallBoard === "-" ? t("board.smallFull") : t("board.smallWon", { mark: smallBoard }));
    if (onPlay && sends) label.push(describeTarget(this.#view, cell));

    const step = sequel && stepAt(cell, sequel);
    if (step) label.push(t("board.step", { n: step.n, mark: sideName(step.mark, sided) }));
    const ageRank = byAge.filter((other) => game.board[other] === placed).indexOf(cell) + 1;
    if (ageRank) label.push(t("board.age", { n: ageRank }));
    const age = ageRank > 0 && h("small.age", null, ageRank);

    const ghost =
      step &&
      h(
        "span.ghost",
        { key: sequel.cells.join(), class: stoneOf(step.mark, sided) ?? step.mark, "--step": step.n },
        h("b", null, step.n),
      );
    const tally = votes && count && h("span.votes", { "--share": count / Math.max(...votes.values()) }, count);
    const props = {
      type: "button",
      class: [...noted, legal.has(cell) && "legal", cell === pending && "pending"].filter(Boolean).join(" "),
      "data-cell": cell,
      "data-mark": placed,
      "aria-label": label.filter(Boolean).join(t("app.comma")),
      "aria-disabled": !(onPlay && legal.has(cell)),
      tabindex: cell === this.#focused && !isPicture ? 0 : -1,
      onclick: (/** @type {MouseEvent} */ event) => this.#press(cell, event),
    };
    const slot = { role: "gridcell", class: isStarPoint(game, row, column) && "star" };
    return h(".slot", slot, h("button.cell", props, mark && sideIcon(mark, sided), tally, ghost, age));
  }

  /** @param {number} cell @param {MouseEvent} event */
  #press(cell, event) {
    const { game, legal, onPlay, onAim, onIllegal, aimed } = this.#view;
    this.#focused = cell;
    if (onPlay && !legal?.includes(cell) && game.board[cell] === ".") onIllegal?.();
    if (!onPlay || !legal?.includes(cell)) return this.#draw();
    const button = /** @type {HTMLElement} */ (event.currentTarget);
    if (!this.#touched || button.offsetWidth >= FINGER_PIXELS || aimed === cell) return onPlay(cell);
    if (button.offsetWidth < TINY_PIXELS && !game.small_boards) this.#zoom ??= zoomOn(button);
    onAim?.(cell);
  }

  /** @param {string | null | undefined} cell */
  #pointAt(cell) {
    const before = this.#pointedAt;
    this.#pointedAt = cell ? Number(cell) : undefined;
    if (this.#view.sends && before !== this.#pointedAt) this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    this.#touched = false;
    const [dx, dy] = ARROWS[event.key] ?? [];
    if (dx === undefined || dy === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const { width, height } = this.#view.game;
    const from = Number(/** @type {HTMLElement} */ (event.target).dataset.cell);
    const column = Math.max(0, Math.min(width - 1, (from % width) + dx));
    this.#focused = Math.max(0, Math.min(height - 1, Math.floor(from / width) + dy)) * width + column;
    this.#pointedAt = this.#focused;
    this.#draw();
    /** @type {HTMLElement | null} */
    const cell = this.querySelector(`[data-cell="${this.#focused}"]`);
    cell?.focus();
  }
}

/**
 * The number and mark of the move that a sequel (moves that could follow) makes in a cell, or null.
 * A cell has room for one number, so the sequel is cut off where it first repeats a cell.
 * @param {number} cell
 * @param {NonNullable<BoardView["sequel"]>} sequel
 */
function stepAt(cell, { first, cells }) {
  const index = cells.indexOf(cell);
  if (index < 0 || new Set(cells.slice(0, index)).size < index) return null;
  return { n: index + 1, mark: index % 2 ? otherMark(first) : first };
}

/**
 * The board's data-size, which picks its CSS. The biggest boards are ruled like gomoku's, with
 * stones on the crossings.
 * @param {Game} game
 */
function styleOf(game) {
  if (game.small_boards) return "nested";
  if (hasStones(game)) return "ruled";
  return hasCoordinates(game) ? "large" : "small";
}

/**
 * Whether a crossing has a dot, as on a go board: in the middle, and where the fourth lines from
 * the edges meet.
 * @param {Game} game
 * @param {number} row
 * @param {number} column
 */
function isStarPoint({ width, height }, row, column) {
  /** @param {number} line @param {number} lines */
  const isFourth = (line, lines) => lines > 9 && (line === 3 || line === lines - 4);
  return (isFourth(row, height) && isFourth(column, width)) || (2 * row === height - 1 && 2 * column === width - 1);
}

/** @param {HTMLElement} button */
function zoomOn(button) {
  const [cell, tray] = [button, button.closest(".tray") ?? button].map((element) => element.getBoundingClientRect());
  if (!cell || !tray) return null;
  const around = `${cell.left + cell.width / 2 - tray.left}px ${cell.top + cell.height / 2 - tray.top}px`;
  return { "--zoom": ZOOMED_PIXELS / button.offsetWidth, "--around": around };
}

/** @param {Game} game @param {number | undefined} aimed */
function coordinates({ width, height }, aimed = -1) {
  const [row, column] = [Math.floor(aimed / width), aimed % width];
  const letters = Array.from({ length: width }, (_, n) => h("span", { "data-aimed": n === column }, columnName(n)));
  const numbers = Array.from({ length: height }, (_, n) => h("span", { "data-aimed": n === row }, n + 1));
  return [h(".letters", { "aria-hidden": true }, letters), h(".numbers", { "aria-hidden": true }, numbers)];
}

/** @param {Game} game */
function winningLine({ width, height, result }) {
  const [from, to] = [result?.line[0], result?.line.at(-1)];
  if (from === undefined || to === undefined) return null;
  /** @param {number} cell */
  const centre = (cell) => `${(cell % width) + 0.5} ${Math.floor(cell / width) + 0.5}`;
  const line = { d: `M${centre(from)}L${centre(to)}`, pathLength: 1 };
  return h("svg.strike", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, h("path", line), h("path", line));
}

customElements.define("ttt-board", Board);

/** @param {BoardView} view */
export const board = (view) => h("ttt-board", { ".view": view });
