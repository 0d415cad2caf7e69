// A rival's challenge, which any page offers. Opening its room accepts it.

import { api } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { tabStorage } from "../lib/storage.js";
import { toastError } from "../ui/shell.js";
import { ring } from "./calls.js";

/** @param {Wire.Who} challenger */
const wordsFor = (challenger) => t("call.challenge", { name: challenger.name });

/** @param {Wire.MeScreen} frame */
export function noteChallenge({ call, challenger }) {
  if (!call || !challenger || tabStorage.get("challenged") === call.room) return;
  tabStorage.set("challenged", call.room);
  ring(wordsFor(challenger));
}

/** @param {Wire.MeScreen | null} frame @returns {import("../ui/shell.js").Banner | null} */
export function challengeBanner(frame) {
  const { call, challenger } = frame ?? {};
  if (!call || !challenger) return null;
  return {
    text: wordsFor(challenger),
    action: t("rival.accept"),
    onPress: () => location.assign(`r/${call.room}`),
    dismissal: t("offer.decline"),
    onDismiss: () => api("DELETE", `me/rivals/${call.from}/challenge`).catch(toastError),
    urgent: true,
  };
}
