// Every page starts here, so that the language and the player's token are ready before the page's
// own script runs. Top-level await in lib/locale.js would do the same, but Safari 15 gets it wrong.
// If starting fails, guard.js shows a message.

import { t } from "./lib/i18n.js";
import { isNewTo } from "./lib/learnt.js";
import { pageSubject } from "./lib/links.js";
import { loadLanguage } from "./lib/locale.js";
import { keepLinksOutOfFrame } from "./lib/navigation.js";
import { keepSecret, restoreSecret } from "./lib/secret.js";
import { PAGES } from "./pages.js";
import { deadEnd, showInstead } from "./ui/shell.js";

/**
 * Shows a variant's lesson before the room. The learner is still told if another room waits for
 * them.
 * @param {Wire.Variant} variant
 */
async function teachFirst(variant) {
  const [lesson, { followSelf }] = await Promise.all([import("./ui/lesson.js"), import("./me/self.js")]);
  followSelf({ room: () => pageSubject().toUpperCase() });
  await lesson.teachFirst(variant);
}

async function start() {
  keepLinksOutOfFrame();
  await Promise.all([loadLanguage(), restoreSecret()]);
  const keeping = keepSecret();
  // The seat is taken only after the lesson, so no clock runs during it. A lesson that the
  // server fails to send is skipped.
  const teach = /** @type {Wire.Variant | undefined} */ (document.documentElement.dataset.teach);
  if (teach && isNewTo(teach)) await teachFirst(teach).catch(() => {});
  await PAGES[document.documentElement.dataset.page ?? ""]?.();
  // Behind a proxy that hides the page's address, the server refuses the page as a foreign origin.
  // A browser hides why a socket was refused, so this HTTP request is what finds out.
  if ((await keeping)?.reason === "foreign_origin") {
    showInstead(() => deadEnd(t("app.wrongAddress"), t("app.wrongAddressDetail", { address: document.baseURI }), false));
  }
}

const isStoppedByGuard = document.querySelector("#too-old:not([hidden]), #not-loaded:not([hidden])") !== null;
if (!isStoppedByGuard) start().catch(() => dispatchEvent(new Event("start-failed")));
