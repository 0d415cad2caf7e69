// A room's menu, with the actions that are seldom needed. It is loaded on demand.

import { hasBot, movesMade } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { askForNameAndFace } from "../me/name.js";
import { self } from "../me/self.js";
import { ask } from "../ui/ask.js";
import { button } from "../ui/controls.js";
import { closeDialog, dialogHeading, openDialog, toastError } from "../ui/shell.js";
import { askForChange } from "./change_game.js";
import { nextBotButton } from "./climb.js";
import { openHistory } from "./history.js";
import { openInvitation } from "./invite.js";
import { seeksMatch } from "./matchmaking.js";
import { askAboutGame } from "./questions.js";
import { mayRestart, restartButton } from "./restart.js";
import { hasTimeToLearn, teach } from "./teaching.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function openRoomMenu(session) {
  openDialog(() =>
    h(
      ".stack",
      null,
      dialogHeading(t("room.menuTitle", { code: session.state?.room ?? "" })),
      session.state && h(".menu", null, gameButtons(session, session.state), seatButtons(session, session.state)),
    ),
  );
}

/** @param {Session} session @param {Wire.State} state */
function gameButtons(session, state) {
  const off = !session.online;
  const opener = state.turn ?? state.first;
  const othersWait = state.queued && (movesMade(state) > 0 || state.result || session.mark !== opener);
  const agreeDraw = () =>
    askAboutGame({ title: t("action.drawSure"), confirm: t("action.agreeDraw") }, () =>
      session.socket.send({ type: "offer", kind: "draw", game: state.game }),
    );
  const change = () => askForChange(session, state).catch(toastError);
  return [
    (!state.result || nextBotButton(session, state)) && mayRestart(session, state) && restartButton(session, state),
    state.turn && session.marks.length === 2 && button(t("action.agreeDraw"), agreeDraw, { icon: "draw", off }),
    session.may("reset") &&
      !othersWait &&
      !seeksMatch(session) &&
      button(t("action.change"), change, { icon: "grid", once: true, off }),
    hasTimeToLearn(session, state) && button(t("lesson.open"), () => teach(state), { icon: "bulb", once: true }),
    !state.tournament && button(t("invite.titleFull"), () => openInvitation(state), { icon: "eye" }),
    (state.game > 1 || state.result) && button(t("history.title"), () => openHistory(state.room), { icon: "first" }),
  ];
}

/** @param {Session} session @param {Wire.State} state */
function seatButtons(session, state) {
  if (state.tournament) return null;
  const off = !session.online;
  /** @param {Wire.Command} command */
  const act = (command) => () => session.act(command).then(closeDialog);
  /** @param {string} name */
  const saveName = (name) => session.rename(name);
  const rename = () =>
    session.identity === me && self()
      ? askForNameAndFace(saveName)
      : ask({ title: t("name.yours"), confirm: t("app.save"), text: session.identity.name }, saveName);
  const leave = async () => {
    await session.socket.send({ type: "stand", game: state.rated ? state.game : undefined });
    history.replaceState(null, "", `${location.pathname}?watch`);
  };
  const losesGame = (state.rated && state.turn) || (state.rotation && session.isUnderWay);
  const stand = () =>
    askAboutGame({ title: t(losesGame ? "action.standResigns" : "action.standSure"), confirm: t("action.stand") }, leave);
  const couldRotate = session.may("set_rotation") && state.spectators > 0 && !state.rotation;
  const rotate = act({ type: "set_rotation", rotation: "winner_stays", game: undefined });
  return [
    couldRotate && button(t("queue.start"), rotate, { icon: "trophy", once: true, off }),
    session.mark && hasBot(state) && button(t("action.dismissBot"), act({ type: "free_seat" }), { icon: "bot", off }),
    // A shared device shows marks in place of names.
    session.marks.length < 2 && button(t("name.change"), rename, { icon: "friend", off }),
    session.may("stand") && button(t("action.stand"), stand, { icon: "close", off }),
  ];
}
