import { h } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * Words with names in them, as plain text.
 * @param {Child[]} words
 * @param {(name: string) => string} [isolate]
 */
export function plainText(words, isolate = (name) => `\u2068${name}\u2069`) {
  return words.map((word) => (word && typeof word === "object" && "tag" in word ? isolate(`${word.children}`) : word)).join("");
}

/**
 * The two lines over a board. The label keeps a screen reader from pausing at a name, which is a box of its own.
 * @param {Wire.Mark | null | undefined} side
 * @param {Child[]} headline
 * @param {Child[]} detail
 */
export const statusLines = (side, headline, detail) =>
  h(".status", { class: side }, h("h1", { "aria-label": plainText(headline, String) }, headline), h("p", null, detail));
