// Every page starts here, so that its own script runs with a language loaded and its token at hand.
// Top-level await in lib/locale.js would do the same, but Safari 15 gets it wrong. If this fails, guard.js says so.

import { t } from "./lib/i18n.js";
import { isNewTo } from "./lib/learnt.js";
import { pageSubject } from "./lib/links.js";
import { loadLanguage } from "./lib/locale.js";
import { keepSecret, restoreSecret } from "./lib/secret.js";
import { deadEnd, showInstead, toast } from "./ui/shell.js";

/** Calls from other rooms reach the learner meanwhile. @param {Wire.Variant} variant */
async function teachFirst(variant) {
  const [lesson, { followSelf }] = await Promise.all([import("./ui/lesson.js"), import("./me/self.js")]);
  followSelf({ room: () => pageSubject().toUpperCase() });
  await lesson.teachFirst(variant);
}

async function start() {
  const [gotPreferred] = await Promise.all([loadLanguage(), restoreSecret()]);
  const keeping = keepSecret();
  // A seat is taken only after the lesson, so no clock can run during it. One that does not load is skipped.
  const teach = /** @type {Wire.Variant | undefined} */ (document.documentElement.dataset.teach);
  if (teach && isNewTo(teach)) await teachFirst(teach).catch(() => {});
  await import(`./pages/${document.documentElement.dataset.page}.js`);
  if (!gotPreferred) toast(t("app.languageFailed"));
  // A browser hides why a socket was refused, so it is this request that tells of a proxy which hides the page's address.
  if ((await keeping)?.reason === "foreign_origin") {
    showInstead(() => deadEnd(t("app.wrongAddress"), t("app.wrongAddressDetail", { address: document.baseURI }), false));
  }
}

if (document.getElementById("too-old")?.hidden) start().catch(() => dispatchEvent(new Event("start-failed")));
