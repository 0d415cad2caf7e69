// A variant's lesson. The server has played it through, so each board comes ready to draw.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { noteLearnt } from "../lib/learnt.js";
import { play } from "../lib/sound.js";
import { aimBar } from "./aim_bar.js";
import { board } from "./board.js";
import { button } from "./controls.js";
import { andRedraw, closeDialog, openDialog, redraw, show } from "./shell.js";

/** How long the learner sees their own move before the next board. */
const AFTER_MOVE_MS = 650;
/** A lesson that plays by itself leaves this long to read each board's words. */
const BEAT_MS = 5000;

/** Steps through a lesson's beats. A beat is a board with some words, and may ask for a move. */
export class Lesson {
  #variant;
  #beats;
  #otherBeats;
  #beatIndex = 0;
  /**
   * The board after the right move, once that has been played at this step of the lesson.
   * @type {Wire.Diagram | undefined}
   */
  #answer;
  /** @type {number | undefined} */
  #aimed;
  #missed = false;
  #timer = 0;
  #playsItself = false;

  /** @param {Wire.Variant} variant @param {Wire.Lesson} lesson */
  constructor(variant, { beats, other_beats = beats }) {
    this.#variant = variant;
    this.#beats = beats;
    this.#otherBeats = other_beats;
  }

  /** @param {Wire.Variant} variant */
  static async load(variant) {
    return new Lesson(variant, await api("GET", `../screens/lessons/${variant}`));
  }

  get #beat() {
    return /** @type {Wire.Beat} */ (this.#beats[this.#beatIndex]);
  }

  /** Plays the lesson in a loop with no learner, as on the wall, until stop() is called. */
  playByItself() {
    this.#playsItself = true;
    this.#timer = setTimeout(() => {
      this.#answer = this.#beat.answers?.[0];
      redraw();
      this.#timer = setTimeout(() => {
        this.#next();
        this.playByItself();
      }, AFTER_MOVE_MS);
    }, BEAT_MS);
  }

  stop() {
    clearTimeout(this.#timer);
  }

  #next() {
    const before = this.#answer ?? this.#beat.board;
    this.#beatIndex = (this.#beatIndex + 1) % this.#beats.length;
    this.#answer = this.#aimed = undefined;
    this.#missed = false;
    const { result, ply } = this.#beat.board;
    if (result) play("line", result.winner === "O" ? "win" : "loss");
    else if (ply === before.ply + 1) play("X");
    if (this.#beatIndex === this.#beats.length - 1 && !this.#playsItself) noteLearnt(this.#variant);
    const hadFocus = document.activeElement?.closest(".lesson");
    redraw();
    const toDo = document.querySelector(".lesson .onward button") ?? document.querySelector('.lesson .cell[tabindex="0"]');
    if (hadFocus) /** @type {HTMLElement | null} */ (toDo)?.focus({ preventScroll: true });
  }

  /** @param {number} cell */
  #try(cell) {
    this.#answer = this.#beat.answers?.find(({ last }) => last === cell);
    if (this.#beat.is_fork && this.#answer === this.#beat.answers?.[1]) this.#beats = this.#otherBeats;
    this.#missed = !this.#answer;
    this.#aimed = undefined;
    play(this.#answer ? "O" : "refused");
    if (this.#answer) this.#timer = setTimeout(() => this.#next(), AFTER_MOVE_MS);
    redraw();
  }

  /** @param {boolean} takesTaps */
  #board(takesTaps) {
    const { answers, marked } = this.#beat;
    const shown = this.#answer ?? this.#beat.board;
    const isAsking = Boolean(answers) && !this.#answer;
    return board({
      game: { ...shown, status: shown.result ? "finished" : "playing" },
      legal: shown.legal,
      sends: shown.sends,
      showsSending: true,
      turn: shown.turn,
      aimed: this.#aimed,
      hint: isAsking && (marked || this.#missed || !takesTaps) ? (answers?.[0]?.last ?? undefined) : undefined,
      onPlay: isAsking && takesTaps ? (cell) => this.#try(cell) : undefined,
      onAim: andRedraw((cell) => {
        this.#aimed = cell;
      }),
      onIllegal: () => this.#try(-1),
    });
  }

  /**
   * Draws the lesson's current board and its words.
   * @param {{ done: string, onDone: () => void } | null} exit the last button's label, and what
   * leaving does. It is null if the lesson plays by itself.
   * @param {string} [heading] the HTML tag of the title
   * @param {string} [note] a line under the title
   */
  view(exit, heading = "h1", note = "") {
    const isLast = this.#beatIndex === this.#beats.length - 1;
    const leave = () => {
      this.stop();
      noteLearnt(this.#variant);
      exit?.onDone();
    };
    const words = t(/** @type {import("../lib/i18n.js").Key} */ (`lesson.${this.#variant}.${this.#beat.say}`));
    const dots = this.#beats.map((_, index) => h("i", { "data-done": index <= this.#beatIndex }));
    const title = t("lesson.title", { game: t(`variant.${this.#variant}`) });
    return h(
      ".lesson",
      null,
      h(
        ".row",
        null,
        h(`${heading}.grow`, { id: exit && heading === "h2" && "dialog-title" }, title, note && h("small", null, note)),
        exit && !isLast && button(t("lesson.skip"), leave, { kind: "quiet" }),
      ),
      h(".progress", { "aria-hidden": true }, dots),
      h("p.says", { "aria-live": "polite" }, h("span", { key: this.#beatIndex }, words)),
      h(".lesson-board", { inert: !exit }, this.#board(exit !== null)),
      exit && h(".onward", null, isLast ? button(exit.done, leave, { kind: "primary" }) : this.#prompt()),
    );
  }

  #prompt() {
    if (!this.#beat.answers) return button(t("lesson.next"), () => this.#next(), { kind: "primary", once: true });
    if (this.#aimed !== undefined) {
      const onCancel = andRedraw(() => {
        this.#aimed = undefined;
      });
      return aimBar(this.#beat.board, this.#aimed, { onPlay: (cell) => this.#try(cell), onCancel });
    }
    const key = this.#missed ? "lesson.missed" : "lesson.yourMove";
    return h("p", { role: "status", class: this.#missed ? "problem" : "muted" }, t(this.#answer ? "lesson.right" : key));
  }
}

/**
 * Shows a lesson in place of the page, until it is finished or skipped.
 * @param {Wire.Variant} variant
 */
export async function teachFirst(variant) {
  const lesson = await Lesson.load(variant);
  await new Promise((onDone) => {
    const exit = { done: t("lesson.play"), onDone: () => onDone(null) };
    show(() => ({ title: t(`variant.${variant}`), main: lesson.view(exit, "h1", t("lesson.first")) }));
  });
}

/**
 * Shows a lesson in a dialog.
 * @param {Wire.Variant} variant
 * @param {{ done: string, onDone?: () => void }} exit
 */
export async function openLesson(variant, { done, onDone }) {
  const lesson = await Lesson.load(variant);
  const close = () => {
    closeDialog();
    onDone?.();
  };
  openDialog(() => lesson.view({ done, onDone: close }, "h2"));
}
