import { placeOf } from "../lib/describe.js";
import { h, render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, iconButton } from "./controls.js";
import { markIcon } from "./icons.js";

/**
 * @typedef {object} BoardView
 * @property {Wire.Position & { width: number, height: number, status: Wire.Status, result: Wire.Result | null }} game
 * @property {number[]} [legal] the cells open to the side to move, whoever that is
 * @property {Wire.Mark | null} [turn]
 * @property {(cell: number) => void} [onPlay] set while this device may move
 * @property {number} [pending] a move that the server has not confirmed yet
 * @property {number} [hint] the better move, in a replay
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
  /** @type {number | null} */
  #aimed = null;
  #touched = false;
  /** Once shown the bar stays, or a double tap would hit whatever slid up in its place. */
  #hasAimBar = false;

  /** @param {BoardView} view */
  set view(view) {
    if (!view.onPlay || view.game.board !== this.#view.game.board) this.#aimed = null;
    this.#view = view;
    this.#draw();
  }

  #draw() {
    const { game, turn, onPlay } = this.#view;
    const legal = new Set(this.#view.legal);
    this.dataset.status = game.status;
    this.dataset.turn = turn ?? "";
    this.dataset.size = game.small_boards ? "nested" : Math.max(game.width, game.height) > 6 ? "large" : "small";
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
    render(
      this,
      h(".tray", null, h(".field", null, h(".grid", grid, rows), smallBoards(game, legal), winningLine(game))),
      this.#hasAimBar && this.#aimBar(),
    );
  }

  /** @param {number} row @param {number} column @param {Set<number>} legal */
  #cell(row, column, legal) {
    const { game, turn, onPlay, pending, hint } = this.#view;
    const cell = row * game.width + column;
    const placed = game.board[cell] === "." ? null : game.board[cell];
    const mark = placed ?? ((cell === pending || cell === this.#aimed) && turn);
    const smallBoard = game.small_boards?.[smallBoardOf(cell)] ?? ".";
    const notes = {
      last: cell === game.last,
      winning: game.result?.line.includes(cell) && !game.small_boards,
      fading: cell === game.fading,
      hint: cell === hint,
      aimed: cell === this.#aimed,
    };
    const noted = /** @type {(keyof typeof notes)[]} */ (Object.keys(notes)).filter((note) => notes[note]);
    const label = [placeOf(cell, game.width), placed ?? t("board.empty"), ...noted.map((note) => t(`board.${note}`))];
    if (smallBoard !== ".") label.push(smallBoard === "-" ? t("board.smallFull") : t("board.smallWon", { mark: smallBoard }));

    const inSights =
      this.#aimed !== null && (Math.floor(this.#aimed / game.width) === row || this.#aimed % game.width === column);
    const props = {
      type: "button",
      class: [...noted, inSights && "sighted", legal.has(cell) && "legal", cell === pending && "pending"]
        .filter(Boolean)
        .join(" "),
      "data-cell": cell,
      "data-mark": placed,
      "aria-label": label.join(t("app.comma")),
      "aria-disabled": !(onPlay && legal.has(cell)),
      tabindex: cell === this.#focused ? 0 : -1,
      onclick: (/** @type {MouseEvent} */ event) => this.#press(cell, event),
    };
    return h(".slot", { role: "gridcell" }, h("button.cell", props, mark && markIcon(mark)));
  }

  /** @param {number} cell @param {MouseEvent} event */
  #press(cell, event) {
    const { legal, onPlay } = this.#view;
    this.#focused = cell;
    if (!onPlay || !legal?.includes(cell)) return this.#draw();
    const tooSmall = /** @type {HTMLElement} */ (event.currentTarget).offsetWidth < FINGER_PIXELS;
    if (!this.#touched || !tooSmall || this.#aimed === cell) return onPlay(cell);
    this.#aimed = cell;
    this.#hasAimBar = true;
    this.#draw();
  }

  #aimBar() {
    const { game, legal, onPlay } = this.#view;
    const aimed = this.#aimed ?? -1;
    /** @param {"left" | "right" | "up" | "down"} way @param {number} dx @param {number} dy */
    const nudge = (way, dx, dy) => {
      const aimAside = () => {
        this.#aimed = step(game, aimed, dx, dy);
        this.#draw();
      };
      return iconButton(way, t(`board.${way}`), aimAside, { off: aimed < 0 });
    };
    return h(
      ".aim",
      null,
      [nudge("left", -1, 0), nudge("up", 0, -1), nudge("down", 0, 1), nudge("right", 1, 0)],
      button(t("board.confirm"), () => onPlay?.(aimed), { kind: "primary", off: !legal?.includes(aimed) }),
    );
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

/** @param {BoardView["game"]} game @param {number} cell @param {number} dx @param {number} dy */
function step({ width, height }, cell, dx, dy) {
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
