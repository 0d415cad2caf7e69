// How an entrant is doing: their place, their points, whom they meet next, and their path so far.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { person } from "../ui/face.js";
import { streakSign } from "./arena.js";
import { roundName } from "./words.js";

/** @import { Child } from "../lib/dom.js" */

/** @param {import("../lib/i18n.js").Key} label @param {Child} value */
export const figure = (label, value) => h("div", null, h("dt", null, t(label)), h("dd", null, value));

/**
 * The entrant's place, points and streak. An entrant who is still in a running knockout sees the
 * round instead of a place.
 * @param {Wire.PlaceScreen} place
 * @param {Wire.OwnPlace} mine
 */
export function figures(place, { rank, points = 0, streak, out, bronze }) {
  const isRacing = place.format === "arena" && place.status === "running";
  const stillIn = place.format === "knockout" && place.status === "running" && !out;
  const round = bronze ? t("round.bronze") : roundName(place.round, place);
  return h(
    "dl.figures",
    null,
    stillIn ? figure("progress.round", h("small", null, round)) : figure("arena.place", rank ?? "–"),
    figure(place.format === "knockout" ? "progress.roundsWon" : "table.points", points),
    isRacing && figure("table.streak", streakSign(streak) || 0),
  );
}

/** @param {Wire.OwnPlace} mine */
export const nextOpponent = ({ opponent, room }) =>
  opponent && h("p.opponent", null, h("span.muted", null, t(room ? "progress.against" : "progress.next")), person(opponent));

/**
 * The entrant's matches so far, each with its opponent and outcome.
 * @param {Wire.PlaceScreen} place
 * @param {Wire.Encounter[] | undefined} steps
 */
export function ownPath(place, steps) {
  if (!steps) return null;
  /** @param {Wire.Encounter} step */
  const item = ({ round, bronze, opponent, outcome }) =>
    h(
      "li",
      { "data-outcome": outcome },
      place.format !== "arena" &&
        h("span.unseen", null, `${bronze ? t("round.bronze") : roundName(round, place)}${t("app.comma")}`),
      h("b", null, t(/** @type {import("../lib/i18n.js").Key} */ (`progress.${outcome}`))),
      " ",
      opponent && person(opponent),
    );
  return h(".path", null, h("h3", null, t("tournament.path")), h("ol", null, steps.map(item)));
}
