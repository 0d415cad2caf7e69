// A variant's lesson, on a page of its own.

import { t } from "../lib/i18n.js";
import { pageSubject } from "../lib/links.js";
import { goTo } from "../lib/navigation.js";
import { VARIANTS } from "../lib/variants.js";
import { followSelf } from "../me/self.js";
import { Lesson } from "../ui/lesson.js";
import { failure, loading, redraw, show } from "../ui/shell.js";

const variant = /** @type {Wire.Variant} */ (pageSubject().toLowerCase());

/**
 * @typedef {object} Page
 * @property {Lesson | null} lesson is null until it has loaded
 * @property {unknown} problem is why there is no lesson
 */

/** @type {Page} */
const page = { lesson: null, problem: VARIANTS[variant] ? null : { code: "not_found" } };

/** Goes back if the visitor came from another of our pages, and otherwise to the home page. */
const leave = () => (document.referrer.startsWith(document.baseURI) && history.length > 1 ? history.back() : goTo("./"));

followSelf({ isWaitingRoom: () => true });
show(() => {
  if (!page.lesson) return page.problem ? failure(t("app.missing"), page.problem) : loading(t("app.loading"));
  return { title: t(`variant.${variant}`), main: page.lesson.view({ done: t("app.dismiss"), onDone: leave }) };
});

async function load() {
  try {
    page.lesson = await Lesson.load(variant);
  } catch (error) {
    page.problem = error;
  }
  redraw();
}

if (!page.problem) load();
