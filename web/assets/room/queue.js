// The mode (see mode.js) of a room in which the winner stays on, and the others queue.

import { namesIn, personName } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { phrase, t } from "../lib/i18n.js";
import { tabStorage } from "../lib/storage.js";
import { ring } from "../me/calls.js";
import { clock } from "../ui/clock.js";
import { button, card } from "../ui/controls.js";
import { person } from "../ui/face.js";
import { notice } from "./notices.js";

/** @import { Session } from "./session.js" */

/**
 * The storage key that is set from when this tab queues until it gets a game or leaves the queue.
 * @param {Wire.State} state
 */
const waitingKey = ({ room }) => `queued.${room}`;

/**
 * Rings when a player who was queueing gets a seat.
 * @param {Session} session
 * @param {Wire.State} state
 */
export function onState(session, state) {
  const stalled = state.result?.reason === "abandoned" && session.mark && session.mark !== state.result.winner;
  if (session.queuePosition > 0 || stalled) tabStorage.set(waitingKey(state), "yes");
  if (!session.mark || state.result || !tabStorage.get(waitingKey(state))) return;
  tabStorage.set(waitingKey(state), "");
  ring(t("call.seat"));
}

/** @param {Session} session @param {Wire.State} state */
export function modeNotice(session, state) {
  const { due_ms } = state;
  const countdown = due_ms && clock({ ms: due_ms, runningSince: session.stateAt });
  if (session.holdsSeat) return notice("queue", [newsForPlayers(state), countdown]);

  const join = async () => {
    await session.act({ type: "queue", game: undefined });
    history.replaceState(null, "", location.pathname); // so that a reload comes back as a player
  };
  const leave = () => {
    tabStorage.set(waitingKey(state), "");
    return session.act({ type: "unqueue", game: undefined });
  };
  const place = session.queuePosition;
  if (place > 0) {
    const news = place === 1 ? t("queue.youAreNext") : t("queue.yourPlace", { n: place });
    return notice(
      "queue",
      state.turn || !due_ms ? news : [news, " ", newsForPlayers(state), countdown],
      button(t("queue.leave"), leave, { once: true }),
    );
  }
  const news = tabStorage.get(waitingKey(state)) ? t("queue.noLonger") : t("queue.rule");
  return notice("queue", news, button(t("queue.join"), join, { kind: "primary", once: true }));
}

/** @param {Wire.State} state */
function newsForPlayers(state) {
  const { status, seats, queued = 0, due_ms } = state;
  if (!due_ms) return queued > 0 ? t("queue.waiting", { n: queued }) : t("queue.nobodyWaits");
  if (status === "finished") return t("queue.nextGame");
  if (status === "playing") return `${t("queue.waiting", { n: queued })} ${t("room.timeToMove")}`;
  return phrase("queue.calling", { name: namesIn(state, seats)[seats.O?.online ? "X" : "O"] });
}

/** @param {Session} session @param {Wire.State} state */
export function panel(session, { queue = [], queued = 0, run, best_run, rated }) {
  const rows = queue.map((who) => h("li", { key: who.player, "data-me": who.player === session.identity.player }, person(who)));
  const stop = () => session.act({ type: "set_rotation", rotation: "none" });
  return card(
    t("queue.title"),
    { class: "queue" },
    rows.length > 0 ? h("ol", null, rows) : h("p.muted", null, t("queue.empty")),
    queued > queue.length && h("p.muted", null, t("queue.more", { n: queued - queue.length })),
    run && h("p", null, phrase("queue.run", { name: personName(run), n: run.wins })),
    best_run && h("p.muted", null, phrase("queue.bestRun", { name: personName(best_run), n: best_run.wins })),
    session.mark && !rated && queued === 0 && !session.isUnderWay && button(t("queue.stop"), stop, { kind: "quiet", once: true }),
  );
}
