// The banner that offers the most urgent of a player's calls.

import { api } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { clock } from "../ui/clock.js";
import { andRedraw, toastError } from "../ui/shell.js";
import { termsOfChallenge } from "./call_words.js";
import { go, isOffered } from "./calls.js";
import { hasDeadline } from "./following.js";

/** @param {string | undefined} rival is the challenger's id */
export const declineChallenge = (rival) => api("DELETE", `me/rivals/${rival}/challenge`).catch(toastError);

/**
 * @param {import("./calls.js").Call[]} calls
 * @param {import("./self.js").Page} page
 * @returns {import("../ui/shell.js").Banner | null}
 */
export function callBanner(calls, page) {
  const call = calls.find((call) => isOffered(call, page));
  if (!call) return null;
  const banner = {
    text: call.text,
    countdown: hasDeadline(call) && clock({ ms: call.msLeft, runningSince: performance.now() }),
    action: t(call.kind === "result" ? "call.see" : "call.go"),
    onPress: () => go(call, page),
    onDismiss: call.isDismissed ? undefined : andRedraw(call.dismiss),
    urgent: true,
  };
  const { card } = call;
  if (card?.kind !== "challenge") return banner;
  // Opening a challenge's room accepts it.
  return { ...banner, about: termsOfChallenge(card), action: t("rival.accept"), onDecline: () => declineChallenge(card.from) };
}
