// The choice of game, for a room or a tournament.

import { clockName, rulesOf, sizeOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { hasBeaten, levelIn, levelsOf, nameOfLevel } from "../lib/ladder.js";
import { VARIANTS } from "../lib/variants.js";
import { chips } from "./controls.js";
import { face } from "./face.js";
import { andRedraw } from "./shell.js";
import { variantPicture } from "./variant_picture.js";

const VARIANT_NAMES = /** @type {Wire.Variant[]} */ (Object.keys(VARIANTS));
const SIZE_FIELDS = /** @type {const} */ (["width", "height", "k"]);

/** @type {Record<string, Wire.TimeControl | undefined>} */
const CLOCKS = {
  none: undefined,
  bullet: { initial_ms: 15_000, increment_ms: 0 },
  blitz: { initial_ms: 60_000, increment_ms: 1000 },
  rapid: { initial_ms: 180_000, increment_ms: 2000 },
  slow: { initial_ms: 600_000, increment_ms: 5000 },
};

/** @param {Wire.Variant} chosen @param {(variant: Wire.Variant) => void} onChoose */
export const variantChips = (chosen, onChoose) =>
  chips("variant", t("options.variant"), VARIANT_NAMES, { chosen, label: (variant) => t(`variant.${variant}`), onChoose });

/**
 * @param {import("../lib/ladder.js").Rules} game
 * @param {Wire.Level} chosen
 * @param {(level: Wire.Level) => void} onChoose
 */
export function levelChips(game, chosen, onChoose) {
  /** @param {Wire.Level} level */
  const label = (level) => [
    face({ bot: level }),
    nameOfLevel("level", level),
    hasBeaten(game, level) && h("b", { role: "img", "aria-label": t("ladder.beaten") }, "✓"),
  ];
  return chips("level", t("options.level"), levelsOf(game), { chosen: levelIn(game, chosen), label, onChoose });
}

/** The variant, size and clock that somebody is choosing, with the fields that change them. */
export class GameChoice {
  /** @type {Wire.Variant} */
  variant = "classic";
  size = { width: 7, height: 7, k: 4 };
  clock = "none";
  #clocks = CLOCKS;

  /**
   * Returns a GameChoice that starts from a game's settings. A clock that is not among CLOCKS is
   * added as "own".
   * @param {Wire.Game} game
   */
  static like(game) {
    const choice = new GameChoice();
    choice.choose(game);
    choice.clock = Object.keys(CLOCKS).find((name) => clockName(CLOCKS[name]) === clockName(game.clock)) ?? "own";
    choice.#clocks = { ...CLOCKS, [choice.clock]: game.clock ?? undefined };
    return choice;
  }

  /** @param {import("../lib/ladder.js").Rules} game */
  choose(game) {
    this.variant = game.variant;
    this.size = sizeOf(game) ?? this.size;
  }

  /** @returns {Wire.Options} */
  get options() {
    const options = { variant: this.variant, clock: this.#clocks[this.clock] };
    return VARIANTS[this.variant].sideLimits ? { ...options, ...this.size } : options;
  }

  fields(withClock = true) {
    return [this.pictures(), h("p.muted", null, this.rules), this.sizeFields(), withClock && this.clockField()];
  }

  get game() {
    return { variant: this.variant, ...this.size };
  }

  get rules() {
    return rulesOf(this.game);
  }

  pictures() {
    const onChoose = andRedraw((/** @type {Wire.Variant} */ variant) => Object.assign(this, { variant }));
    /** @param {Wire.Variant} variant */
    const label = (variant) => [variantPicture(variant), t(`variant.${variant}`)];
    return h(".gallery", null, chips("variant", t("options.variant"), VARIANT_NAMES, { chosen: this.variant, label, onChoose }));
  }

  sizeFields() {
    const { sideLimits } = VARIANTS[this.variant];
    const fields = sideLimits && SIZE_FIELDS.map((name) => this.#sizeField(name, sideLimits));
    return fields && h(".row", null, fields);
  }

  clockField() {
    return chips("clock", t("options.clock"), Object.keys(this.#clocks), {
      chosen: this.clock,
      label: (name) => clockName(this.#clocks[name]),
      onChoose: andRedraw((clock) => Object.assign(this, { clock })),
    });
  }

  /**
   * A menu for one dimension. It lists only what fits, so a line cannot be longer than the board.
   * @param {"width" | "height" | "k"} name
   * @param {{ least: number, most: number }} limits
   */
  #sizeField(name, limits) {
    const { size } = this;
    const most = name === "k" ? Math.max(size.width, size.height) : limits.most;
    const onchange = andRedraw((/** @type {Event} */ event) => {
      size[name] = Number(/** @type {HTMLSelectElement} */ (event.target).value);
      size.k = Math.min(size.k, Math.max(size.width, size.height));
    });
    const numbers = Array.from({ length: most - limits.least + 1 }, (_, index) => index + limits.least);
    const options = numbers.map((n) => h("option", { ".selected": n === size[name] }, n));
    return h("label.field.grow", null, t(`options.${name}`), h("select", { onchange, autocomplete: "off" }, options));
  }
}
