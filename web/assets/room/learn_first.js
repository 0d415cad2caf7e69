import { t } from "../lib/i18n.js";
import { isNewTo } from "../lib/learnt.js";
import { button } from "../ui/controls.js";
import { toastError } from "../ui/shell.js";
import { canAbort } from "./actions.js";
import { notice } from "./notices.js";
import { hasTimeToLearn, teach } from "./teaching.js";

/** @import { Session } from "./session.js" */

/**
 * Offers the lesson to a player who is new to a game that has a clock. Taking it calls the game
 * off, as a player may before their first move, so it costs them no time.
 * @param {Session} session
 * @param {Wire.State} state
 */
export function learnFirstNotice(session, state) {
  if (!isNewTo(state.variant) || hasTimeToLearn(session, state) || !canAbort(session, state)) return null;
  const learn = () => session.socket.send({ type: "abort", game: state.game }).then(() => teach(state), toastError);
  const text = t("lesson.newToIt", { game: t(`variant.${state.variant}`) });
  return notice("learn", text, button(t("lesson.stopAndLearn"), learn, { once: true, off: !session.online }));
}
