import { en } from "../locales/en.js";
import { zh } from "../locales/zh.js";
import { userText } from "./dom.js";
import { browserStorage } from "./storage.js";

/**
 * @typedef {keyof typeof en} Key
 * @typedef {Record<string, string | number>} Values
 */

const preferred = navigator.languages.find((tag) => /^(en|zh)\b/i.test(tag)) ?? "en";
let chinese = /^zh/i.test(browserStorage.get("language") || preferred);

export const language = () => (chinese ? "zh-CN" : "en");

export function switchLanguage() {
  chinese = !chinese;
  browserStorage.set("language", language());
}

/**
 * Values called name or other are users' text, and go through isolate.
 * @template T
 * @param {Key} key
 * @param {Values} values
 * @param {(text: string) => T} isolate
 */
function fill(key, values, isolate) {
  return (chinese ? zh : en)[key].split(/\{(\w+)\}/).map((part, index) => {
    if (index % 2 === 0) return part;
    return part === "name" || part === "other" ? isolate(String(values[part])) : String(values[part]);
  });
}

/**
 * A phrase as plain text, for a title or a label.
 * @param {Key} key
 * @param {Values} [values]
 */
export const t = (key, values = {}) => fill(key, values, (text) => `\u2068${text}\u2069`).join("");

/**
 * A phrase that has a name in it, as nodes.
 * @param {Key} key
 * @param {Values} [values]
 */
export const phrase = (key, values = {}) => fill(key, values, userText);

/** @param {string} text @returns {text is Key} */
export const isKey = (text) => text in en;

/** @param {unknown} error a refusal from the server, or a failure to reach it */
export function explain(error) {
  const key = `error.${/** @type {Wire.Error} */ (error)?.code}`;
  return t(isKey(key) ? key : "error.unavailable");
}
