import { placeOf } from "../lib/describe.js";
import { h, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { markIcon } from "./icons.js";

/**
 * @typedef {object} BoardView
 * @property {Wire.Position & { width: number, height: number, status: Wire.Status, result: Wire.Result | null }} game
 * @property {number[]} [legal] the cells open to the side to move, whoever that is
 * @property {Wire.Mark | null} [turn]
 * @property {(cell: number) => void} [onPlay] set while this device may move
 * @property {(cell: number) => void} [onAim] is for a touch on a cell that is narrower than a finger
 * @property {number} [aimed]
 * @property {number} [pending] a move that the server has not confirmed yet
 * @property {number} [hint] a good move
 * @property {Map<number, number>} [votes] by cell
 * @property {number} [ownVote]
 * @property {boolean} [isPicture] keeps it out of the tab order in browsers that have no `inert`
 */

/** A cell narrower than this is aimed at with one touch, and played with a second. */
const FINGER_PIXELS = 40;

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], Home: [-99, 0], End: [99, 0] };

/** The one board of the room, the replay and the wall. It holds no rules. */
class Board extends HTMLElement {
  /** @type {BoardView} */
  #view = { game: { width: 0, height: 0, ply: 0, board: "", last: null, status: "waiting", result: null } };
  #focused = 0;
  #touched = false;

  /** @param {BoardView} view */
  set view(view) {
    if (this.#focused >= view.game.board.length) this.#focused = 0;
    this.#view = view;
    this.#draw();
  }

  #draw() {
    const { game, turn, onPlay } = this.#view;
    const legal = new Set(this.#view.legal);
    this.dataset.status = game.status;
    this.dataset.turn = turn ?? "";
    this.dataset.size = lookOf(game);
    this.toggleAttribute("data-playable", Boolean(onPlay));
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
    };
    render(this, h(".tray", null, h(".field", null, h(".grid", grid, rows), smallBoards(game, legal), winningLine(game))));
  }

  /** @param {number} row @param {number} column @param {Set<number>} legal */
  #cell(row, column, legal) {
    const { game, turn, onPlay, pending, hint, aimed, votes, ownVote, isPicture } = this.#view;
    const cell = row * game.width + column;
    const placed = game.board[cell] === "." ? null : game.board[cell];
    const mark = placed ?? ((cell === pending || cell === aimed) && turn);
    const smallBoard = game.small_boards?.[smallBoardOf(cell)] ?? ".";
    const notes = {
      last: cell === game.last,
      winning: game.result?.line.includes(cell) && !game.small_boards,
      fading: cell === game.fading,
      hint: cell === hint,
      aimed: cell === aimed,
      voted: cell === ownVote,
    };
    const noted = /** @type {(keyof typeof notes)[]} */ (Object.keys(notes)).filter((note) => notes[note]);
    const label = [placeOf(cell, game.width), placed ?? t("board.empty"), ...noted.map((note) => t(`board.${note}`))];
    const count = votes?.get(cell);
    if (count) label.push(t("board.votes", { n: count }));
    if (smallBoard !== ".") label.push(smallBoard === "-" ? t("board.smallFull") : t("board.smallWon", { mark: smallBoard }));

    const inSights = aimed !== undefined && (Math.floor(aimed / game.width) === row || aimed % game.width === column);
    const tally = votes && count && h("span.votes", { "--share": count / Math.max(...votes.values()) }, count);
    const props = {
      type: "button",
      class: [...noted, legal.has(cell) && "legal", cell === pending && "pending"].filter(Boolean).join(" "),
      "data-cell": cell,
      "data-mark": placed,
      "aria-label": label.join(t("app.comma")),
      "aria-disabled": !(onPlay && legal.has(cell)),
      tabindex: cell === this.#focused && !isPicture ? 0 : -1,
      onclick: (/** @type {MouseEvent} */ event) => this.#press(cell, event),
    };
    return h(".slot", { role: "gridcell", class: inSights && "sighted" }, h("button.cell", props, mark && markIcon(mark), tally));
  }

  /** @param {number} cell @param {MouseEvent} event */
  #press(cell, event) {
    const { legal, onPlay, onAim, aimed } = this.#view;
    this.#focused = cell;
    if (!onPlay || !legal?.includes(cell)) return this.#draw();
    const tooSmall = /** @type {HTMLElement} */ (event.currentTarget).offsetWidth < FINGER_PIXELS;
    if (this.#touched && tooSmall && aimed !== cell) onAim?.(cell);
    else onPlay(cell);
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    this.#touched = false;
    const arrow = ARROWS[event.key];
    const from = /** @type {HTMLElement} */ (event.target).dataset.cell;
    if (!arrow || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.#focused = step(this.#view.game, Number(from), ...arrow);
    this.#draw();
    /** @type {HTMLElement | null} */ (this.querySelector(`[data-cell="${this.#focused}"]`))?.focus();
  }
}

/** Big boards are ruled like gomoku's, with stones on the crossings. @param {BoardView["game"]} game */
function lookOf({ small_boards, width, height }) {
  if (small_boards) return "nested";
  const side = Math.max(width, height);
  if (side > 9) return "ruled";
  return side > 6 ? "large" : "small";
}

/** @param {BoardView["game"]} game @param {number} cell @param {number} dx @param {number} dy */
export function step({ width, height }, cell, dx, dy) {
  const column = Math.max(0, Math.min(width - 1, (cell % width) + dx));
  return Math.max(0, Math.min(height - 1, Math.floor(cell / width) + dy)) * width + column;
}

/** @param {number} cell of a 9×9 board */
const smallBoardOf = (cell) => Math.floor(cell / 27) * 3 + Math.floor((cell % 9) / 3);

/** @param {BoardView["game"]} game @param {Set<number>} legal */
function smallBoards(game, legal) {
  if (!game.small_boards) return null;
  const playable = new Set([...legal].map(smallBoardOf));
  return h(
    ".small-boards",
    null,
    [...game.small_boards].map((state, index) =>
      h("div", { "data-state": playable.has(index) ? "playable" : state }, "OX".includes(state) && markIcon(state)),
    ),
  );
}

/** @param {BoardView["game"]} game */
function winningLine({ width, height, result }) {
  const [from, to] = [result?.line[0], result?.line.at(-1)];
  if (from === undefined || to === undefined) return null;
  /** @param {number} cell */
  const centre = (cell) => `${(cell % width) + 0.5} ${Math.floor(cell / width) + 0.5}`;
  const line = h("path", { d: `M${centre(from)}L${centre(to)}`, pathLength: 1 });
  return h("svg.strike", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, line);
}

customElements.define("ttt-board", Board);

/** @param {BoardView} view */
export const board = (view) => h("ttt-board", { ".view": view });
