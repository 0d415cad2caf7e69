// What a room's page does about each new state, apart from drawing it: it updates `page`, plays
// sounds, tells screen readers and closes dialogs. For emoji reactions, see chat.js.

import { movesMade, namesIn, placeOf } from "../lib/describe.js";
import { t } from "../lib/i18n.js";
import { noteHelp } from "../lib/ladder.js";
import { noteLastGame } from "../lib/last_game.js";
import { play } from "../lib/sound.js";
import { LAST_CHANCE_MS } from "../me/following.js";
import { notify } from "../me/notifications.js";
import { LOW_MS } from "../ui/clock.js";
import { andRedraw, announce, closeDialog, toast } from "../ui/shell.js";
import { plainText } from "../ui/status.js";
import { occasionIn } from "./bot_lines.js";
import { changeBetween } from "./change.js";
import { clearTimer, page, setTimer } from "./page.js";
import { lookUpPlayers } from "./players.js";
import { detail, headline } from "./status.js";
import { hasTimeToLearn, isInLesson } from "./teaching.js";

/** @import { Change } from "./change.js" */
/** @import { Session } from "./session.js" */

const MOMENT_MS = 3000;
const BOT_LINE_MS = 4500;
const LINGER_MS = 1500;

/**
 * @param {Session} session
 * @param {Wire.State} state
 * @param {Wire.State | null} before null for the first state
 */
export function react(session, state, before) {
  const change = before && changeBetween(before, state, session.marks);
  if (change) {
    remember(change, state, before);
    playSounds(change, session, state);
    clearScreenForPlay(change, session, state, before);
  }
  if (change ? change.isNewGame || change.hasNewStatus : !state.result)
    showBriefly("botSpeaksOf", occasionIn(state), BOT_LINE_MS);
  if (session.hasMoved && !state.tournament) noteLastGame(state);
  announceChange(change, session, state);
  scheduleTimeWarnings(change, session, state);
  if (!change || change.isNewGame || change.hasNewStatus || change.hasNewNames) lookUpPlayers(state);
}

/** @param {Change} change @param {Wire.State} state @param {Wire.State} before */
function remember(change, state, before) {
  if (change.isNewPosition) page.turnedDown.clear();
  if (change.turnedDown) page.turnedDown.add(change.turnedDown);
  if (change.news || change.isNewPosition || change.isOfferMade) page.news = change.news;
  if (change.isHelp) noteHelp(state.game_id);

  const kind = change.ending === "win" ? "win" : change.beginning;
  if (kind) showBriefly("moment", { kind, game: state.game_id }, MOMENT_MS);
  else if (change.move && state.turn) page.moment = null;
  if (change.isSurpriseRestart) showBriefly("lingering", before, LINGER_MS);
}

/**
 * Sets a field of `page`, and clears it again after ms.
 * @template {"moment" | "lingering" | "botSpeaksOf"} Field
 * @param {Field} field
 * @param {import("./page.js").Page[Field]} value
 * @param {number} ms
 */
function showBriefly(field, value, ms) {
  page[field] = value;
  setTimer(
    field,
    ms,
    andRedraw(() => Object.assign(page, { [field]: null })),
  );
}

/** @param {Change} change @param {Session} session @param {Wire.State} state */
function playSounds({ move, beginning, ending, isInterruption, isOfferReceived, hasProgressed }, { marks }, { result }) {
  // The player's own move made its sound at the tap.
  if (move && !result && !marks.includes(move.mark)) play(move.mark);
  if (isInterruption || (isOfferReceived && !hasProgressed)) play("notice");
  if (ending && result?.line.length) play("line", ending);
  else if (ending) play(ending);
  else if (beginning) play(beginning);
}

/**
 * Tells a screen reader what has changed.
 * @param {Change | null} change
 * @param {Session} session
 * @param {Wire.State} state
 */
function announceChange(change, session, state) {
  if (change && !change.hasProgressed) {
    if (change.news) announce(plainText(detail(session, state)));
    else if (change.hasNewNames) announce(""); // the last announcement may have an old name
    return;
  }
  const move = change?.move;
  const lines = [
    move && t("room.played", { name: namesIn(state, state.seats)[move.mark], place: placeOf(move.cell, state) }),
    plainText(headline(session, state)),
    (state.result || movesMade(state) === 0 || change?.news) && plainText(detail(session, state)),
  ];
  announce(lines.flatMap((line) => (typeof line === "string" ? line.replace(/[.!。！]$/, "") : [])).join(t("app.stop")));
}

/**
 * Closes the dialogs that no longer apply, and alerts a player whose turn has come.
 * @param {Change} change
 * @param {Session} session
 * @param {Wire.State} state
 * @param {Wire.State} before
 */
function clearScreenForPlay(change, session, state, before) {
  if (page.question?.isStale(change)) page.question.close();
  if (change.beginning && session.marks.length > 0) {
    if (!isInLesson()) closeDialog(); // or the clock would run behind the dialog
    // The scroll to the board waits, so that a late tap on the old game's buttons makes no move.
    setTimer("scroll", before.result ? LINGER_MS : 0, () => document.activeElement?.matches(".chat input") || scrollTo(0, 0));
  }
  if (isInLesson() && !hasTimeToLearn(session, state)) closeDialog();
  if (!change.isNewTurn) return;
  if (session.canMove) notify(t("room.yourTurn"));
  if (isInLesson() && (change.beginning || session.canMove)) toast(t(change.beginning ? "lesson.gameIsOn" : "room.yourTurn"));
}

/**
 * Sets the timers that sound a warning when the player's clock gets low, and that close any dialog
 * just before their time is up. That closing happens once in a turn, so a dialog that the player
 * opens afterwards, such as to resign, stays open.
 * @param {Change | null} change
 * @param {Session} session
 * @param {Wire.State} state
 */
function scheduleTimeWarnings(change, { marks, msLeft }, { clock }) {
  clearTimer("low clock");
  if (clock?.running && marks.includes(clock.running)) {
    const untilLow = clock[clock.running] - LOW_MS;
    if (untilLow > 0 || !change || change.hasProgressed) setTimer("low clock", Math.max(untilLow, 150), () => play("low"));
  }
  clearTimer("last chance");
  const untilLastChance = msLeft - LAST_CHANCE_MS.toMove;
  if (untilLastChance <= 0 && (!change || change.isNewTurn)) closeDialog();
  else if (untilLastChance > 0 && Number.isFinite(msLeft)) setTimer("last chance", untilLastChance, closeDialog);
}
