import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { ask } from "../ui/ask.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { newOpponentButton } from "./matchmaking.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session @param {Wire.State} state */
export function actions(session, state) {
  const off = !session.online;
  const outOfPlay = off || state.status !== "playing";
  const hasMoved = state.ply > (state.turn === session.mark ? 1 : 0);
  const againstBot = Boolean(state.seats.O?.bot || state.seats.X?.bot);
  const resign = () =>
    ask({ title: t("action.resignSure"), confirm: t("action.resign") }, () =>
      session.socket.send({ type: "resign", game: state.game }),
    );
  /** @param {Wire.OfferKind} kind */
  const offer = (kind) => () => session.act({ type: "offer", kind, ply: state.ply });

  const afterQuickMatch = state.quick && state.result && session.mark;
  const restart = button(t(afterQuickMatch ? "action.rematch" : "action.restart"), () => session.act({ type: "reset" }), {
    icon: "restart",
    once: true,
    kind: state.result ? "primary" : "",
    off:
      off ||
      (state.status === "waiting" && state.ply === 0) ||
      Boolean(afterQuickMatch && !(state.seats.O?.online && state.seats.X?.online)),
  });
  const inPlay = [
    button(t("action.takeback"), offer("takeback"), { icon: "undo", once: true, off: outOfPlay || !hasMoved }),
    !againstBot && button(t("action.draw"), offer("draw"), { icon: "draw", off: outOfPlay }),
    button(t("action.resign"), resign, { icon: "flag", off: outOfPlay }),
  ];
  const seated = session.marks.length > 0;
  return h(
    ".actions",
    null,
    seated && !state.tournament && restart,
    afterQuickMatch && newOpponentButton(state),
    state.result ? h("a.button", { href: `g/${state.game_id}` }, icon("first"), t("room.replay")) : seated && inPlay,
  );
}

/**
 * The quieter things to do: a new name, and leaving the seat.
 * @param {Session} session
 * @param {Wire.State} state
 */
export function personalActions(session, state) {
  if (state.tournament) return null;
  const off = !session.online;
  const { name } = session.identity;
  const rename = () => ask({ title: t("name.yours"), confirm: t("app.save"), text: name }, (text) => session.rename(text));
  const leave = async () => {
    await session.socket.send({ type: "stand" });
    history.replaceState(null, "", `${location.pathname}?watch`);
  };
  const stand = () =>
    ask({ title: t(state.rated && state.turn ? "action.standResigns" : "action.standSure"), confirm: t("action.stand") }, leave);
  const againstBot = session.mark && (state.seats.O?.bot || state.seats.X?.bot);
  return [
    againstBot && button(t("action.dismissBot"), () => session.act({ type: "free_seat" }), { kind: "quiet", off }),
    button(t("name.change"), rename, { kind: "quiet", off }),
    session.marks.length > 0 && button(t("action.stand"), stand, { kind: "quiet", off }),
  ];
}
