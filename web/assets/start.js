// Every page starts here, so that its own script runs with a language loaded and its token at hand.
// Top-level await in lib/locale.js would do the same, but Safari 15 gets it wrong.

import { h, render } from "./lib/dom.js";
import { t } from "./lib/i18n.js";
import { loadLanguage } from "./lib/locale.js";
import { keepSecret, restoreSecret } from "./lib/secret.js";

/** @param {boolean} gotPreferred */
async function openPage(gotPreferred) {
  keepSecret();
  await import(`./pages/${document.documentElement.dataset.page}.js`);
  if (!gotPreferred) {
    const { toast } = await import("./ui/shell.js");
    toast(t("app.languageFailed"));
  }
}

/** There are no messages to say this with. */
function showFailure() {
  const title = h("h1", null, "This did not load", h("br", null), h("span", { lang: "zh-CN" }, "加载失败"));
  const retry = h(
    "button.button.primary",
    { onclick: () => location.reload() },
    "Try again · ",
    h("span", { lang: "zh-CN" }, "重试"),
  );
  render(document.body, h("main", null, h(".dead-end", null, title, retry)));
}

Promise.all([loadLanguage(), restoreSecret()]).then(([gotPreferred]) => openPage(gotPreferred), showFailure);
