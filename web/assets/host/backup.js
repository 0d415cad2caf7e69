import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { hostToken } from "../lib/identity.js";
import { button, card } from "../ui/controls.js";
import { fetchAndSave } from "../ui/download.js";
import { redraw, toastError } from "../ui/shell.js";

let isBusy = false;

async function saveBackup() {
  isBusy = true;
  redraw();
  await fetchAndSave("api/screens/backup", { headers: { Authorization: `Bearer ${hostToken()}` } }).catch(toastError);
  isBusy = false;
  redraw();
}

/** The card on the host's page that downloads all the server's data as one file. */
export const backupCard = () =>
  card(
    t("host.backup"),
    null,
    h("p.muted", null, t("host.backupHow")),
    button(t(isBusy ? "host.backupBusy" : "host.backupSave"), saveBackup, { icon: "down", once: true, off: isBusy }),
  );
