// The dialog in which an organiser chooses who is in a play-off.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { ask } from "../ui/ask.js";
import { checkbox } from "../ui/controls.js";
import { person } from "../ui/face.js";
import { andRedraw } from "../ui/shell.js";
import { KnockoutChoice } from "./knockout_choice.js";

const SEMI_FINALISTS = 4;

/**
 * Returns the list in which candidates are ticked, beginning with those who are seeded, and the ids of those who are ticked now.
 * @param {() => Wire.Candidate[]} candidates may change while the list is open
 */
export function candidateChoice(candidates) {
  const chosen = new Set(
    candidates()
      .filter(({ seeded }) => seeded)
      .map(({ player }) => player),
  );
  /** @param {Wire.Candidate} candidate */
  const tickBox = (candidate) =>
    checkbox(
      candidateLabel(candidate),
      chosen.has(candidate.player),
      andRedraw((ticked) => (ticked ? chosen.add(candidate.player) : chosen.delete(candidate.player))),
    );
  const fields = () => [
    h("p.muted", null, t("playOff.how")),
    h("fieldset.candidates", null, h("legend", null, t("playOff.who")), candidates().map(tickBox)),
    candidates().some(({ player, program, present }) => program && !present && chosen.has(player)) &&
      h("p.problem", null, t("playOff.programsGone")),
  ];
  const players = () =>
    candidates()
      .map(({ player }) => player)
      .filter((player) => chosen.has(player));
  return { players, fields };
}

/** @param {Wire.Candidate} candidate */
export const candidateLabel = ({ rank, present, ...who }) =>
  h("span", null, `${rank}.\u00a0`, person(who), !present && h("span.tag", null, t("playOff.absent")));

/** @param {Wire.PlaceScreen} place @param {import("./manage.js").Call} call */
export async function askForPlayOff({ options: { variant } }, call) {
  const { candidates } = /** @type {Wire.Candidates} */ (await call("GET", "/play-off"));
  const { players, fields } = candidateChoice(() => candidates);
  const choice = new KnockoutChoice();
  const body = () => [fields(), choice.fields(variant, players().length >= SEMI_FINALISTS)];
  ask({ title: t("playOff.title"), confirm: t("playOff.confirm"), body }, async () => {
    if (players().length < 2) throw { reason: "too_few_chosen" };
    await call("POST", "/play-off", { ...choice.optionsFor(variant), players: players() });
  });
}
