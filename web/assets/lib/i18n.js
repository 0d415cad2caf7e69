// Messages in the reader's language. They are written in locales/, and loaded by locale.js.

import { userText } from "./dom.js";
import { current } from "./locale.js";

/**
 * @typedef {keyof import("./locale.js").Messages} Key
 * @typedef {Record<string, string | number>} Values
 */

export const language = () => current.locale.tag;

/** @param {Key} key @param {Values} values */
function templateOf(key, values) {
  const message = current.messages[key];
  if (typeof message === "string") return message;
  return message[current.plurals.select(Number(values.n))] ?? message.other;
}

/**
 * Splits a message into parts, with its {placeholders} filled in. The values `name` and `other` are
 * users' text, and go through isolate so that they cannot reorder the words around them.
 * @template T
 * @param {Key} key
 * @param {Values} values
 * @param {(text: string) => T} isolate
 */
function fill(key, values, isolate) {
  const parts = templateOf(key, values).split(/\{(\w+)\}/);
  return parts.map((part, index) => {
    if (index % 2 === 0) return part;
    return part === "name" || part === "other" ? isolate(String(values[part])) : String(values[part]);
  });
}

/**
 * Translates a message into plain text.
 * @param {Key} key
 * @param {Values} [values]
 */
export const t = (key, values = {}) => fill(key, values, (text) => `\u2068${text}\u2069`).join("");

/**
 * Translates a message into children for h(), with each user's name in an element of its own.
 * @param {Key} key
 * @param {Values} [values]
 */
export const phrase = (key, values = {}) => fill(key, values, userText);

/** @param {string} text @returns {text is Key} */
export const isKey = (text) => text in current.messages;

/**
 * Puts an error into words for the reader.
 * @param {unknown} error a refusal from the server, or a failure to reach it
 */
export function explain(error) {
  const refusal = /** @type {Wire.Error | null} */ (error);
  return t([`error.${refusal?.reason}`, `error.${refusal?.code}`].find(isKey) ?? "error.unavailable");
}
