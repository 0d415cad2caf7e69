// The puzzle of the day, or of an earlier day.

import { calendar, dateIn, formatDate, streakInWords, taskOf, triesOn } from "../daily/days.js";
import { shareSolution } from "../daily/share.js";
import { Solver } from "../daily/solver.js";
import { rulesIn, rulesOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { isNewTo } from "../lib/learnt.js";
import { refreshProgress } from "../lib/progress.js";
import { youPlay } from "../lib/sides.js";
import { followSelf } from "../me/self.js";
import { aimBar } from "../ui/aim_bar.js";
import { board } from "../ui/board.js";
import { confetti } from "../ui/confetti.js";
import { button, card } from "../ui/controls.js";
import { openLesson } from "../ui/lesson.js";
import { andRedraw, deadEnd, failure, loading, redraw, show, toast, toastError } from "../ui/shell.js";
import { whereToPlay } from "../ui/small_boards.js";
import { statusLines } from "../ui/status.js";

/** @type {{ solver: Solver | null, problem: unknown, wasSolvedBefore: boolean }} */
const page = { solver: null, problem: null, wasSolvedBefore: false };

async function load() {
  try {
    page.solver = await Solver.load(new URLSearchParams(location.search).get("date") || dateIn(0));
    page.wasSolvedBefore = page.solver.verdict === "solved";
  } catch (error) {
    page.problem = /** @type {Wire.Error} */ (error)?.code === "bad_request" ? { code: "not_found" } : error;
  }
  redraw();
}

followSelf();
refreshProgress();
addEventListener("pageshow", ({ persisted }) => persisted && refreshProgress());
show(() => {
  const { solver, problem } = page;
  if (!solver) return problem ? failure(t("daily.missing"), problem) : loading(t("app.loading"));
  if (solver.puzzle.puzzle > solver.today)
    return deadEnd(t("daily.notYet"), t("daily.notYetDetail"), h("a.button.primary", { href: "puzzle" }, t("daily.today")));
  return { title: titleOf(solver.puzzle), main: table(solver) };
});
load();

/** @param {Wire.Puzzle} puzzle */
function titleOf({ puzzle: date }) {
  const year = date.slice(0, 4) === dateIn(0).slice(0, 4) ? undefined : "numeric";
  return date === dateIn(0)
    ? t("daily.today")
    : t("daily.of", { date: formatDate(date, { year, month: "short", day: "numeric" }) });
}

/** @param {Solver} solver */
function table(solver) {
  const { puzzle, verdict, aimed } = solver;
  const [own, isSolved] = [puzzle.start.turn ?? "O", verdict === "solved"];
  const aim = andRedraw((/** @type {number | undefined} */ cell) => Object.assign(solver, { aimed: cell }));
  const move = (/** @type {number} */ cell) => solver.move(cell);
  const headline = isSolved ? t("daily.solved") : taskOf(puzzle);
  const detail = [titleOf(puzzle), isSolved ? streakInWords() : youPlay(own, puzzle.start)].filter(Boolean).join(" · ");
  return h(
    ".table.replay.puzzle",
    null,
    h(".above", null, statusLines(own, [headline], [detail], isSolved)),
    h(".stage", null, boardOf(solver, move, aim), isSolved && !page.wasSolvedBefore && confetti()),
    h(
      ".below",
      null,
      aimed === undefined
        ? h(".comment", { role: "status", "data-verdict": verdict === "wrong" && "mistake" }, h("b", null, commentOn(solver)))
        : h(".comment", null, aimBar(solver.board, aimed, { onPlay: move, onCancel: () => aim(undefined) })),
      h(".row.onward", null, buttons(solver)),
    ),
    h(
      ".aside",
      null,
      card(
        t(`variant.${puzzle.variant}`),
        null,
        h("p.muted", null, rulesOf(rulesIn({ variant: puzzle.variant }))),
        !isNewTo(puzzle.variant) && lessonButton(puzzle),
      ),
      card(t("daily.earlier"), null, calendar(puzzle.puzzle), h("p.muted", null, t("daily.how"))),
    ),
  );
}

/**
 * @param {Solver} solver
 * @param {(cell: number) => void} onPlay
 * @param {(cell: number) => void} onAim
 */
function boardOf({ board: shown, canMove, aimed, pending, hint }, onPlay, onAim) {
  const { legal, sends, turn, by_age } = shown;
  return board({
    game: { ...shown, status: shown.result ? "finished" : "playing" },
    legal,
    sends,
    turn,
    byAge: by_age,
    aimed,
    pending,
    hint,
    onPlay: canMove ? onPlay : undefined,
    onAim,
    onIllegal: () => shown.small_boards && toast(whereToPlay(legal)),
  });
}

/** @param {Solver} solver */
function commentOn({ puzzle, moves, verdict, pending, hint }) {
  const n = puzzle.win_in - moves.length;
  if (pending !== undefined) return t("puzzle.checking");
  if (verdict === "solved") return t(puzzle.puzzle < dateIn(0) ? "daily.wellDone" : "daily.tomorrow");
  if (hint !== undefined && verdict !== "wrong") return t("daily.hinted");
  if (verdict) return t(`daily.${verdict}`, { n });
  const task = t(triesOn(puzzle.puzzle)?.is_solved ? "daily.again" : "daily.find", { n });
  return puzzle.start.by_age ? `${task} ${t("daily.ages")}` : task;
}

/** @param {Wire.Puzzle} puzzle */
const lessonButton = ({ variant }) =>
  button(t("lesson.offer"), () => openLesson(variant, { done: t("app.dismiss"), onDone: redraw }).catch(toastError), {
    icon: "bulb",
    once: true,
    props: { key: "lesson" },
  });

/** @param {Solver} solver */
function buttons(solver) {
  const { puzzle, moves, verdict, isBusy } = solver;
  const tries = triesOn(puzzle.puzzle);
  const isSolved = verdict === "solved";
  const hint = () => solver.askForHint().catch(toastError);
  return [
    (isSolved || tries?.is_solved) &&
      button(t("share.send"), () => shareSolution(puzzle), { icon: "share", kind: "primary", props: { key: "share" } }),
    !isSolved && isNewTo(puzzle.variant) && lessonButton(puzzle),
    !isSolved &&
      button(t("action.hint"), hint, {
        icon: "bulb",
        once: true,
        off: isBusy || solver.hint !== undefined,
        props: { key: "hint" },
      }),
    moves.length > 0 &&
      button(t("daily.restart"), () => solver.startAgain(), { icon: "restart", off: isBusy, props: { key: "again" } }),
  ];
}
