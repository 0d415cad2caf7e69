// An evening's awards, for the wall and the phones.

import { personName } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { phrase, t } from "../lib/i18n.js";
import { fittedPerson } from "../tournament/tables.js";

/** @param {Wire.Award} award */
export const awardTitle = ({ kind }) => t(`award.${kind}`);

/** What the winner did. @param {Wire.Award} award */
export const awardReason = ({ kind, count, opponent }) =>
  phrase(`award.${kind}.why`, { n: count, name: opponent ? personName(opponent) : "" });

/** @param {Wire.Award[]} awards */
export function awardList(awards) {
  /** @param {Wire.Award} award */
  const item = (award) =>
    h(
      "li",
      { key: award.kind },
      h("small", null, awardTitle(award)),
      fittedPerson(award.player),
      h("small.why", null, awardReason(award)),
    );
  return h("ul.awards", { "aria-label": t("award.all") }, awards.map(item));
}
