import { hasCrowd, movesMade, namesOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { closeDialog, redraw, toastError } from "../ui/shell.js";
import { nextBotButton } from "./climb.js";
import { askForHint } from "./hint.js";
import { newOpponentButton } from "./matchmaking.js";
import { turnedDown } from "./news.js";
import { askAboutGame, closeStaleQuestion } from "./questions.js";
import { isArenaGame } from "./series.js";

/** @import { Session } from "./session.js" */

export const OUTLAST_MS = 1500;

/** A finished game that somebody else has followed with another. Its buttons stay a moment, for a tap that is on its way. */
let outlasting = /** @type {Wire.State | null} */ (null);

/** @param {Session} session @param {Wire.State} state @param {Wire.State} before */
export function updateActions(session, state, before) {
  closeStaleQuestion(state, before);
  const ownDoing = !state.rated && session.marks.some((mark) => mark === state.previous?.reset_by);
  if (!before.result || before.game === state.game || ownDoing) return;
  outlasting = before;
  setTimeout(() => {
    if (outlasting === before) outlasting = null;
    redraw();
  }, OUTLAST_MS);
}

/** The state that the buttons are for. @param {Session} session @param {Wire.State} state */
export function stateOfButtons(session, state) {
  if (session.hasMoved || state.offer || state.result) outlasting = null;
  return outlasting ?? state;
}

/** A tournament's bot is an opponent like any other. @param {Wire.State} state */
export const hasBot = ({ seats, tournament }) => Boolean(seats.O?.bot || seats.X?.bot) && !tournament;

/** @param {Session} session @param {Wire.State} state */
export const canAbort = (session, state) =>
  Boolean(session.mark && state.turn && !session.hasMoved && !state.tournament && !state.rotation && !hasBot(state));

/** The few things that are always at hand. The rest is in the menu. @param {Session} session @param {Wire.State} state */
export function actions(session, state) {
  const seated = session.marks.length > 0;
  const share = () => import("../replay/share.js").then(({ shareGame }) => shareGame(state.game_id, state.ply), toastError);
  const menu = () => import("./menu.js").then(({ openRoomMenu }) => openRoomMenu(session), toastError);
  const afterGame = [
    nextBotButton(session, state) ?? (mayRestart(session, state) && restartButton(session, state)),
    seated && state.quick && state.rated && newOpponentButton(state),
    state.ply > 0 && button(t("share.send"), share, { icon: "share", once: true }),
    h("a.button", { href: `g/${state.game_id}` }, icon("first"), t("room.replay")),
  ];
  return h(
    ".actions",
    null,
    state.result ? afterGame : seated && state.status === "playing" && inPlay(session, state),
    button(t("room.menu"), menu, { icon: "more", once: true, props: { key: "menu", "aria-haspopup": "dialog" } }),
  );
}

/** @param {Session} session @param {Wire.State} state */
export const mayRestart = ({ marks }, { tournament, queued }) => marks.length > 0 && !tournament && !queued;

/** @param {Session} session @param {Wire.State} state */
export function restartButton(session, state) {
  const rematch = state.quick && state.rated && state.result;
  /** @type {Wire.Command} With empty options it is no consent to another game that has just been offered. */
  const command = { type: "offer", kind: "reset", game: state.game, options: {} };
  const restart = () => {
    closeDialog();
    if (state !== outlasting && session.isUnderWay && !state.rated && !state.rotation && !hasBot(state)) {
      return askAboutGame(
        { title: t(hasCrowd(state.seats) ? "crowd.restartSure" : "action.restartSure"), confirm: t("action.restart") },
        () => session.socket.send(command),
      );
    }
    // If a first move or a restart has crossed this tap, there is nothing left to do.
    const ply = hasBot(state) || state.rated ? undefined : state.ply;
    return session.socket.send({ ...command, ply }).catch((error) => error.code === "stale" || toastError(error));
  };
  const nobodyToAsk = rematch && !(state.seats.O?.online && state.seats.X?.online);
  const nothingToClear = state.status === "waiting" && movesMade(state) === 0;
  return button(t(rematch ? "action.rematch" : state.result ? "action.again" : "action.restart"), restart, {
    icon: "restart",
    once: true,
    kind: state.result ? "primary" : "",
    off: !session.online || nothingToClear || nobodyToAsk || (turnedDown.has("reset") && !state.offer),
  });
}

/** @param {Session} session @param {Wire.State} state */
function inPlay(session, state) {
  const off = !session.online || !state.turn;
  const shared = session.marks.length === 2;
  const { game, ply } = state;
  /** @param {Wire.OfferKind} kind */
  const offer = (kind) => () => session.act({ type: "offer", kind, game, ply });
  const resign = () => {
    const title = shared ? t("action.resignsSure", { name: namesOf(state.seats)[state.turn ?? "O"] }) : t("action.resignSure");
    askAboutGame({ title, confirm: t("action.resign") }, () => session.socket.send({ type: "resign", game }));
  };
  const abort = button(t("action.abort"), () => session.act({ type: "abort", game }), {
    icon: "close",
    once: true,
    off,
    props: { key: "abort" },
  });
  const takeBack = button(t("action.takeback"), offer("takeback"), {
    icon: "undo",
    once: true,
    off: off || !session.hasMoved || turnedDown.has("takeback"),
  });
  const isPractice = shared || hasBot(state);
  // An arena's game is too short for it, and a tournament's bot would always agree.
  const hasTakeback =
    !hasCrowd(state.seats) && !isArenaGame() && !(state.tournament && (state.seats.O?.bot || state.seats.X?.bot));
  const hasDraws = !hasCrowd(state.seats) && !isPractice && !state.seats.O?.bot && !state.seats.X?.bot;
  return [
    canAbort(session, state) ? abort : hasTakeback && takeBack,
    isPractice && button(t("action.hint"), () => askForHint(state), { icon: "bulb", once: true, off: !session.canMove }),
    hasDraws && button(t("action.draw"), offer("draw"), { icon: "draw", off: off || turnedDown.has("draw") }),
    button(t("action.resign"), resign, { icon: "flag", off, props: { key: "resign" } }),
  ];
}
