// Emoji reactions: the buttons that send them, and how they float up a screen.

import { h } from "../lib/dom.js";
import { button } from "./controls.js";
import { redraw } from "./shell.js";

/** The server has the same list, in internal/party/audience. */
export const REACTIONS = ["👍", "👏", "😂", "😮", "🤔", "🔥"];

const FLOAT_MS = 2200;
const MOST_FLOATING = 12;

/** @param {(emoji: string) => unknown} send */
export const reactionButtons = (send) =>
  h(
    ".quick",
    null,
    REACTIONS.map((emoji) => button(emoji, () => send(emoji), { kind: "quiet" })),
  );

/** The reactions that are floating up one part of a page. */
export class FloatingReactions {
  /**
   * `across` is from 0 at the left to 1.
   * @type {{ key: number, emoji: string, across: number }[]}
   */
  #floating = [];
  #count = 0;

  /** Lets an emoji float from the next redraw, unless too many are. @param {string} emoji */
  add(emoji) {
    if (this.#floating.length >= MOST_FLOATING) return;
    this.#floating.push({ key: ++this.#count, emoji, across: Math.random() });
    setTimeout(() => {
      this.#floating.shift();
      redraw();
    }, FLOAT_MS);
  }

  view() {
    const all = this.#floating.map(({ key, emoji, across }) => h("span", { key, "--across": across }, emoji));
    return h(".reactions", { key: "reactions", "aria-hidden": true }, all);
  }
}
