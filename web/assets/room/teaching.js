// Offers the lesson for a room's variant, but never while time runs against the learner.

import { t } from "../lib/i18n.js";
import { isNewTo, noteLearnt } from "../lib/learnt.js";
import { button } from "../ui/controls.js";
import { openLesson } from "../ui/lesson.js";
import { toastError } from "../ui/shell.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session @param {Wire.State} state */
export const hasTimeToLearn = ({ marks }, { turn, clock, due_ms, tournament }) =>
  marks.length === 0 || !(tournament || due_ms || (turn && clock));

/** @param {Wire.State} state */
export const teach = ({ variant }) => openLesson(variant, { done: t("app.dismiss") }).catch(toastError);

/** @param {Session} session @param {Wire.State} state */
export function lessonOffer(session, state) {
  if (session.hasMoved) noteLearnt(state.variant);
  const isWanted = state.status === "waiting" || (isNewTo(state.variant) && !state.result);
  if (!isWanted || !hasTimeToLearn(session, state)) return null;
  return button(t("lesson.offer"), () => teach(state), { icon: "bulb", kind: "quiet learn", once: true });
}

export const isInLesson = () => document.querySelector("dialog[open] .lesson") !== null;
