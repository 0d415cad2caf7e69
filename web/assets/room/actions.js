// The row of buttons under a room's board.

import { hasBot, namesIn } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { shareGame } from "../replay/share.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { nextBotButton } from "./climb.js";
import { askForHint } from "./hint.js";
import { newOpponentButton } from "./matchmaking.js";
import { openRoomMenu } from "./menu.js";
import { page } from "./page.js";
import { askAboutGame } from "./questions.js";
import { mayRestart, restartButton } from "./restart.js";
import { isArenaGame } from "./series.js";

/** @import { Session } from "./session.js" */

/**
 * The state to draw the buttons from. This is the current state, except that a finished game's
 * buttons stay for a moment after a new game replaces it, to catch a late tap (see
 * isSurpriseRestart in change.js).
 * @param {Session} session
 * @param {Wire.State} state
 */
export function stateOfButtons(session, state) {
  if (session.hasMoved || state.offer || state.result) page.lingering = null;
  return page.lingering ?? state;
}

/** @param {Session} session @param {Wire.State} state */
export const canAbort = (session, state) =>
  Boolean(session.mark && state.turn && !session.hasMoved && session.may("abort") && !hasBot(state));

/**
 * The few buttons that are always in sight. The others are in menu.js.
 * @param {Session} session
 * @param {Wire.State} state
 */
export function actions(session, state) {
  const seated = session.marks.length > 0;
  const share = () => shareGame(state.game_id, state.ply);
  const menu = () => openRoomMenu(session);
  const afterGame = [
    nextBotButton(session, state) ?? (mayRestart(session, state) && restartButton(session, state)),
    seated && state.quick && state.rated && newOpponentButton(state),
    state.ply > 0 && button(t("share.send"), share, { icon: "share", once: true }),
    h("a.button", { href: `g/${state.game_id}` }, icon("first"), t("room.replay")),
  ];
  return h(
    ".actions",
    null,
    state.result ? afterGame : seated && state.status === "playing" && buttonsDuringPlay(session, state),
    button(t("room.menu"), menu, { icon: "more", once: true, props: { key: "menu", "aria-haspopup": "dialog" } }),
  );
}

/** @param {Session} session @param {Wire.State} state */
function buttonsDuringPlay(session, state) {
  const off = !session.online || !state.turn;
  const shared = session.marks.length === 2;
  const { game, ply } = state;
  /** @param {Wire.OfferKind} kind */
  const offer = (kind) => () => session.act({ type: "offer", kind, game, ply });
  const resign = () => {
    const title = shared
      ? t("action.resignsSure", { name: namesIn(state, state.seats)[state.turn ?? "O"] })
      : t("action.resignSure");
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
    off: off || !session.hasMoved || page.turnedDown.has("takeback"),
  });
  const isPractice = shared || hasBot(state);
  const hasTakeback = session.may("takeback") && !isArenaGame(); // an arena's games are too short
  const hasDraws = session.may("draw") && !shared && !state.seats.O?.bot && !state.seats.X?.bot;
  return [
    canAbort(session, state) ? abort : hasTakeback && takeBack,
    isPractice && button(t("action.hint"), () => askForHint(state), { icon: "bulb", once: true, off: !session.canMove }),
    hasDraws && button(t("action.draw"), offer("draw"), { icon: "draw", off: off || page.turnedDown.has("draw") }),
    button(t("action.resign"), resign, { icon: "flag", off, props: { key: "resign" } }),
  ];
}
