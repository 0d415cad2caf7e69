// Questions that are closed when what they ask about has passed.

import { ask } from "../ui/ask.js";
import { currentDialogCloser } from "../ui/shell.js";
import { page } from "./page.js";

/** @param {(change: import("./change.js").Change) => boolean} isStale @returns {typeof ask} */
const askUntil = (isStale) => (question, act) => {
  ask(question, act);
  page.question = { isStale, close: currentDialogCloser() };
};

export const askAboutGame = askUntil(({ isNewGame, hasNewStatus }) => isNewGame || hasNewStatus);

export const askAboutPosition = askUntil(({ hasProgressed }) => hasProgressed);
