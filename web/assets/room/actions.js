import { hasCrowd, namesOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { ask } from "../ui/ask.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { redraw, toastError } from "../ui/shell.js";
import { askForHint } from "./hint.js";
import { newOpponentButton, seeksMatch } from "./matchmaking.js";
import { turnedDown } from "./news.js";
import { askAboutGame, closeStaleQuestion } from "./questions.js";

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
const hasBot = ({ seats, tournament }) => Boolean(seats.O?.bot || seats.X?.bot) && !tournament;

/** @param {Session} session @param {Wire.State} state */
export const canAbort = (session, state) =>
  Boolean(session.mark && state.turn && !session.hasMoved && !state.tournament && !state.rotation && !hasBot(state));

/** @param {Session} session @param {Wire.State} state */
export function actions(session, state) {
  const seated = session.marks.length > 0;
  const ownRoom = seated && !state.tournament && !state.queued;
  const afterGame = [
    ownRoom && (state.quick && state.rated ? newOpponentButton(state) : changeButton(session, { icon: "grid" })),
    h("a.button", { href: `g/${state.game_id}` }, icon("first"), t("room.replay")),
  ];
  return h(
    ".actions",
    null,
    ownRoom && restartButton(session, state),
    state.result && afterGame,
    !state.result && seated && inPlay(session, state),
  );
}

/** @param {Session} session @param {Wire.State} state */
function restartButton(session, state) {
  const rematch = state.quick && state.rated && state.result;
  /** @type {Wire.Command} With empty options it is no consent to another game that has just been offered. */
  const command = { type: "offer", kind: "reset", game: state.game, options: {} };
  const restart = () => {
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
  const nothingToClear = state.status === "waiting" && state.ply === 0;
  return button(t(rematch ? "action.rematch" : "action.restart"), restart, {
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
  const agreeDraw = () =>
    askAboutGame({ title: t("action.drawSure"), confirm: t("action.agreeDraw") }, () =>
      session.socket.send({ type: "offer", kind: "draw", game }),
    );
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
  const draw = shared
    ? button(t("action.agreeDraw"), agreeDraw, { icon: "draw", off })
    : button(t("action.draw"), offer("draw"), { icon: "draw", off: off || turnedDown.has("draw") });
  return [
    canAbort(session, state) ? abort : !hasCrowd(state.seats) && takeBack,
    (shared || hasBot(state)) &&
      button(t("action.hint"), () => askForHint(state), { icon: "bulb", once: true, off: !session.canMove }),
    !hasBot(state) && !hasCrowd(state.seats) && draw,
    button(t("action.resign"), resign, { icon: "flag", off }),
  ];
}

/** @param {Session} session @param {{ icon?: "grid", kind?: string }} look */
function changeButton(session, look) {
  const change = async () => {
    const { askForChange } = await import("./change_game.js");
    if (session.state) await askForChange(session, session.state);
  };
  return button(t("action.change"), () => change().catch(toastError), { ...look, once: true, off: !session.online });
}

/**
 * The quieter things to do: another game, a new name, and leaving the seat.
 * @param {Session} session
 * @param {Wire.State} state
 * @param {Wire.State} shown is the one that the other buttons are for
 */
export function personalActions(session, state, shown) {
  if (state.tournament) return null;
  const off = !session.online;
  const seated = session.marks.length > 0;
  const { name } = session.identity;
  const rename = () => ask({ title: t("name.yours"), confirm: t("app.save"), text: name }, (text) => session.rename(text));
  const leave = async () => {
    await session.socket.send({ type: "stand", game: state.rated ? state.game : undefined });
    history.replaceState(null, "", `${location.pathname}?watch`);
  };
  const stand = () =>
    askAboutGame(
      {
        title: t(
          (state.rated && state.turn) || (state.rotation && session.isUnderWay) ? "action.standResigns" : "action.standSure",
        ),
        confirm: t("action.stand"),
      },
      leave,
    );
  const changeIsAbove = shown.result && !(state.quick && state.rated);
  const othersWait = state.queued && (state.ply > 0 || state.result || session.mark !== state.first);
  const couldRotate =
    session.mark && state.spectators > 0 && !state.rotation && !state.rated && !hasBot(state) && !hasCrowd(state.seats);
  const rotate = () => session.act({ type: "set_rotation", rotation: "winner_stays", game: undefined });
  return [
    couldRotate && button(t("queue.start"), rotate, { kind: "quiet", once: true, off }),
    seated && !changeIsAbove && !othersWait && !seeksMatch(session) && changeButton(session, { kind: "quiet" }),
    session.mark &&
      hasBot(state) &&
      button(t("action.dismissBot"), () => session.act({ type: "free_seat" }), { kind: "quiet", off }),
    // A shared device shows the marks, and no name.
    session.marks.length < 2 && button(t("name.change"), rename, { kind: "quiet", off }),
    seated && button(t("action.stand"), stand, { kind: "quiet", off }),
  ];
}
