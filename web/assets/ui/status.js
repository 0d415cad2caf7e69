import { h } from "../lib/dom.js";
import { face } from "./face.js";
import { icon, sideIcon } from "./icons.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * Turns the children that phrase() returns into plain text.
 * @param {Child[]} words
 * @param {(name: string) => string} [isolate]
 */
export function plainText(words, isolate = (name) => `\u2068${name}\u2069`) {
  return words.map((word) => (word && typeof word === "object" && "tag" in word ? isolate(`${word.children}`) : word)).join("");
}

/**
 * The two status lines over a board. The heading's aria-label keeps a screen reader from pausing at
 * a name, which is an element of its own.
 * @param {Wire.Mark | null | undefined} side
 * @param {Child[]} headline
 * @param {Child[]} detail
 * @param {boolean} [isTriumph]
 */
export const statusLines = (side, headline, detail, isTriumph = false) =>
  h(
    ".status",
    { class: side, "data-triumph": isTriumph },
    h("h1", { "aria-label": plainText(headline, String) }, isTriumph && icon("trophy"), headline),
    h("p", null, detail),
  );

/**
 * A player's face with their mark on it, or the mark alone.
 * @param {Wire.Player | Wire.Seat | null} who
 * @param {Wire.Mark} mark
 * @param {import("../lib/sides.js").Sided} game
 * @param {boolean} hasWon
 */
export const portrait = (who, mark, game, hasWon) =>
  h("span.portrait", { key: who?.player, class: who && "with-face" }, who && face(who, hasWon), sideIcon(mark, game));
