// Confirmation dialogs that close by themselves when they no longer apply.

import { ask } from "../ui/ask.js";
import { currentDialogCloser } from "../ui/shell.js";
import { page } from "./page.js";

/** @param {(change: import("./change.js").Change) => boolean} isStale @returns {typeof ask} */
const askUntil = (isStale) => (question, act) => {
  ask(question, act);
  page.question = { isStale, close: currentDialogCloser() };
};

/** Asks a question that closes when the game is replaced or its status changes. */
export const askAboutGame = askUntil(({ isNewGame, hasNewStatus }) => isNewGame || hasNewStatus);

/** Asks a question that closes only when another game begins. */
export const askAboutNextGame = askUntil(({ isNewGame }) => isNewGame);
