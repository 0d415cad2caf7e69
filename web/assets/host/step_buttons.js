// The buttons that take an evening from one step to the next.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { hostToken } from "../lib/identity.js";
import { askToFinish } from "../tournament/controls.js";
import { askWhoPlays, candidateLabel } from "../tournament/play_off.js";
import { ask } from "../ui/ask.js";
import { button, card } from "../ui/controls.js";
import { Settling } from "../ui/settle.js";
import { toast, toastError } from "../ui/shell.js";
import { choicesAt } from "./steps.js";

/**
 * Asks the server to move the evening to a step. `players` are those of a play-off.
 * @typedef {(to: Wire.Step, players?: string[]) => Promise<unknown>} Take
 */

const settling = new Settling();

/** @param {Wire.Evening} evening @returns {Take} */
const takeFrom =
  ({ evening, step }) =>
  (to, players) =>
    api("POST", `evenings/${evening}/steps`, { from: step, to, players }, hostToken());

/**
 * The main button of the host's remote control, which moves the evening to its next step, and the
 * button that skips that step.
 * @param {Wire.RemoteScreen} frame
 * @param {Wire.Evening} evening
 * @param {Wire.PlaceScreen} part
 * @param {object} remote
 * @param {import("../tournament/manage.js").Send} remote.send
 * @param {boolean} remote.isOnline
 * @param {() => Wire.Candidate[]} remote.latestCandidates
 */
export function stepButtons({ is_pending, candidates, no_play_off }, evening, part, { send, isOnline, latestCandidates }) {
  const { next, skip } = choicesAt(evening, part);
  const off = settling.isNew(`${evening.step} ${next}`) || !isOnline || Boolean(is_pending);
  const take = takeFrom(evening);
  const primary = { kind: "primary big", once: true, off };
  if (is_pending) return button(t("app.loading"), () => {}, primary);
  if (next === "finish") return button(t("evening.finish"), () => askToFinish(send), primary);
  if (evening.step === "crowd") return button(endLabel(evening), () => askToEnd(evening), primary);
  return [
    next
      ? button(t(`evening.go.${next}`), () => take(next).catch(toastError), primary)
      : button(t("evening.waitForGames"), () => {}, { ...primary, off: true }),
    next === "play_off" && candidates && seedsCard(latestCandidates, take, off),
    skip && skipButton(skip.step, () => take(skip.to), off),
    next === "arena" && no_play_off === "too_many" && h("small", null, t("error.too_many")),
  ];
}

/** @param {Wire.Evening} evening */
export const endLabel = ({ rehearsal }) => t(rehearsal ? "rehearsal.end" : "evening.go.over");

/** @param {Wire.Evening} evening */
export function askToEnd(evening) {
  const consequence = evening.step === "crowd" ? "evening.endsCrowd" : "evening.endsAll";
  const warning = t(evening.rehearsal ? "rehearsal.ending" : consequence);
  ask({ title: endLabel(evening), confirm: t("evening.goOn"), warning }, async () => {
    await takeFrom(evening)("over");
    if (evening.rehearsal) toast(t("rehearsal.ended"));
  });
}

/** @param {Wire.Step} step @param {() => Promise<unknown>} skip @param {boolean} off */
function skipButton(step, skip, off) {
  if (step === "gather" || step === "over") return null;
  const title = t(`evening.skip.${step}`);
  const onPress = () =>
    step === "learn" || step === "warm_up"
      ? skip().catch(toastError)
      : ask({ title, confirm: t("evening.goOn"), warning: t(`evening.skipping.${step}`) }, skip);
  return button(title, onPress, { kind: "quiet", once: true, off });
}

/**
 * Shows who will be in the play-off, before it starts, and lets the host choose others.
 * @param {() => Wire.Candidate[]} candidates
 * @param {Take} take
 * @param {boolean} off
 */
function seedsCard(candidates, take, off) {
  const choose = () => askWhoPlays(candidates, (players) => take("play_off", players));
  const seeds = candidates()
    .filter(({ seeded }) => seeded)
    .map((one) => h("li", { key: one.player }, h("div", null, candidateLabel(one))));
  return card(t("playOff.who"), { key: "seeds" }, h("ul.list", null, seeds), button(t("evening.chooseOthers"), choose, { off }));
}
