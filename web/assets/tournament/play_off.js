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
 * Opens the dialog in which the play-off's players are ticked. The seeded candidates start ticked.
 * @param {() => Wire.Candidate[]} candidates may change while the dialog is open
 * @param {(players: string[]) => Promise<unknown>} start gets the ticked ids, at least two
 * @param {(ticked: number) => import("../lib/dom.js").Child} [moreFields] goes below the list
 */
export function askWhoPlays(candidates, start, moreFields) {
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
  const body = () => [
    h("p.muted", null, t("playOff.how")),
    h("fieldset.candidates", null, h("legend", null, t("playOff.who")), candidates().map(tickBox)),
    candidates().some(({ player, program, present }) => program && !present && chosen.has(player)) &&
      h("p.problem", null, t("playOff.programsGone")),
    moreFields?.(players().length),
  ];
  const players = () =>
    candidates()
      .map(({ player }) => player)
      .filter((player) => chosen.has(player));
  ask({ title: t("playOff.title"), confirm: t("playOff.confirm"), body }, async () => {
    if (players().length < 2) throw { reason: "too_few_chosen" };
    await start(players());
  });
}

/** @param {Wire.Candidate} candidate */
export const candidateLabel = ({ rank, present, ...who }) =>
  h("span", null, `${rank}.\u00a0`, person(who), !present && h("span.tag", null, t("playOff.absent")));

/** @param {Wire.PlaceScreen} place @param {import("./manage.js").Send} send */
export async function askForPlayOff({ options: { variant } }, send) {
  const { candidates } = /** @type {Wire.Candidates} */ (await send("GET", "/play-off"));
  const choice = new KnockoutChoice();
  askWhoPlays(
    () => candidates,
    (players) => send("POST", "/play-off", { ...choice.optionsFor(variant), players }),
    (ticked) => choice.fields(variant, ticked >= SEMI_FINALISTS),
  );
}
