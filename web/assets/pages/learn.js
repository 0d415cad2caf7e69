import { t } from "../lib/i18n.js";
import { pageSubject } from "../lib/links.js";
import { VARIANTS } from "../lib/variants.js";
import { followSelf } from "../me/self.js";
import { Lesson } from "../ui/lesson.js";
import { failure, loading, redraw, show } from "../ui/shell.js";

const variant = /** @type {Wire.Variant} */ (pageSubject().toLowerCase());

/** @type {Lesson | null} */
let lesson = null;
/** @type {unknown} */
let problem = VARIANTS[variant] ? null : { code: "not_found" };

/** Whoever has come from another of our pages goes back there. */
const leave = () =>
  document.referrer.startsWith(document.baseURI) && history.length > 1 ? history.back() : location.assign("./");

followSelf({ isWaitingRoom: () => true });
show(() => {
  if (!lesson) return problem ? failure(t("app.missing"), problem) : loading(t("app.loading"));
  return { title: t(`variant.${variant}`), main: lesson.view({ done: t("app.dismiss"), onDone: leave }) };
});

async function load() {
  try {
    lesson = await Lesson.load(variant);
  } catch (error) {
    problem = error;
  }
  redraw();
}

if (!problem) load();
