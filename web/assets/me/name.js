import { t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { ask } from "../ui/ask.js";
import { button } from "../ui/controls.js";
import { toast } from "../ui/shell.js";
import { rename, self } from "./self.js";

function askForName() {
  if (self()?.named_by_host) toast(t("error.named_by_host"));
  else ask({ title: t("name.yours"), confirm: t("app.save"), text: me.name }, rename);
}

/** @param {string} [kind] */
export const changeNameButton = (kind) => button(t("name.change"), askForName, { kind });
