// A knockout's own options, for a new tournament and for a play-off.

import { t } from "../lib/i18n.js";
import { checkbox } from "../ui/controls.js";
import { andRedraw } from "../ui/shell.js";

export class KnockoutChoice {
  bronze = true;
  /**
   * Whether a classic match's tie-breaks are played in the "vanishing" variant. Classic is drawn so
   * often that its tie-breaks would go to the faster fingers.
   */
  vanishing = true;

  /** @param {Wire.Variant | undefined} variant @returns {Wire.PlayOff} */
  optionsFor(variant) {
    return { bronze: this.bronze, tie_break: variant === "classic" && this.vanishing ? "vanishing" : undefined };
  }

  /** @param {Wire.Variant | undefined} variant @param {boolean} [hasSemiFinals] */
  fields(variant, hasSemiFinals = true) {
    const set = andRedraw((/** @type {Partial<KnockoutChoice>} */ change) => Object.assign(this, change));
    return [
      hasSemiFinals && checkbox(t("organise.bronze"), this.bronze, (bronze) => set({ bronze })),
      variant === "classic" && checkbox(t("organise.vanishing"), this.vanishing, (vanishing) => set({ vanishing })),
    ];
  }
}
