// The rules of an arena's games at a glance, for an arena that changes its game.

import { rulesIn, rulesOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { variantPicture } from "../ui/variant_picture.js";

/** Announces the game that is played from now on. @param {Wire.Options} options */
export function ruleCard(options, lead = t("mix.next")) {
  const game = rulesIn(options);
  return h(
    ".rule-card",
    { key: game.variant, role: "status" },
    variantPicture(game.variant),
    h("small", null, lead),
    h("b", null, t(`variant.${game.variant}`)),
    h("p", null, rulesOf(game)),
  );
}

/** The arena's games in their order. @param {Wire.Variant[]} variants */
export const lineUp = (variants) =>
  h(
    "ol.line-up",
    { "aria-label": t("mix.games") },
    variants.map((variant) => h("li", null, variantPicture(variant), t(`variant.${variant}`))),
  );
