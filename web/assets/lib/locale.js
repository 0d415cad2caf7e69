// Which language is in use, and the loading of its messages.

import { browserStorage } from "./storage.js";
import { timeout } from "./timeout.js";

/**
 * A message with plural forms picks one by the value n.
 * @typedef {string | (Partial<Record<Intl.LDMLPluralRule, string>> & { other: string })} Message
 * @typedef {Record<keyof typeof import("../locales/en.json"), Message>} Messages
 * @typedef {{ tag: string, code: string, name: string }} Locale
 */

/**
 * The languages, with the default first. The messages of each are in locales/CODE.json.
 * @type {[Locale, ...Locale[]]}
 */
const LOCALES = [
  { tag: "en", code: "en", name: "English" },
  { tag: "zh-CN", code: "zh", name: "中文" },
];

/**
 * The language in use. start.js loads it before a page's script runs.
 * @type {{ locale: Locale, messages: Messages, plurals: Intl.PluralRules }}
 */
export let current;

/** @param {Locale} locale */
async function load(locale) {
  const response = await fetch(`${document.documentElement.dataset.assets}locales/${locale.code}.json`, { signal: timeout() });
  if (!response.ok) throw new Error(`the language ${locale.code} did not load`);
  current = { locale, messages: await response.json(), plurals: new Intl.PluralRules(locale.tag) };
}

function preferredLocale() {
  for (const tag of [browserStorage.get("language"), ...navigator.languages]) {
    const locale = LOCALES.find(({ code }) => code === tag.toLowerCase().split("-")[0]);
    if (locale) return locale;
  }
  return LOCALES[0];
}

/**
 * Loads the reader's preferred language, and rejects if that fails. No other language stands in, as
 * the reader may not know it.
 */
export async function loadLanguage() {
  const preferred = preferredLocale();
  if (preferred !== current?.locale) await load(preferred);
}

/** The language that switchLanguage goes to. */
export const nextLocale = () => LOCALES[LOCALES.indexOf(current.locale) + 1] ?? LOCALES[0];

/**
 * Switches to the next language. If that fails to load, this rejects and the page keeps its
 * language. The choice is stored first, so that it holds on the next page.
 */
export function switchLanguage() {
  const next = nextLocale();
  browserStorage.set("language", next.tag);
  return load(next);
}
