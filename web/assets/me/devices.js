// The card on which a player links another device, makes a recovery code, or signs devices out.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { ask } from "../ui/ask.js";
import { button, card } from "../ui/controls.js";
import { showLink } from "../ui/link_code.js";
import { linkToCopy } from "../ui/share.js";
import { closeDialog, openMenu, toast, toastError } from "../ui/shell.js";
import { saveMadeUpName, self } from "./self.js";

/** How many devices the player had when a link code was shown, or 0 if none is awaited. */
let devicesAtLink = 0;

/** Takes the link code off the screen once another device has used it. */
export function noteDevices() {
  if (!devicesAtLink || (self()?.own?.devices ?? 0) <= devicesAtLink) return;
  devicesAtLink = 0;
  if (document.querySelector("dialog[open] .qr")) closeDialog();
  toast(t("devices.linked"));
}

async function linkAnother() {
  await saveMadeUpName();
  showLink(t("devices.link"), await api("POST", "me/link"));
  devicesAtLink = self()?.own?.devices ?? 0;
}

async function makeRecoveryCode() {
  await saveMadeUpName();
  /** @type {Wire.DeviceCode} */
  const { code } = await api("POST", "me/recovery");
  openMenu(
    t("devices.recovery"),
    h("b.code.long", null, code),
    h("p", null, t("devices.recoveryHow")),
    linkToCopy(t("devices.code"), code),
  );
}

/** @param {Wire.OwnThings} own @param {() => void} onHaveCode */
export function devicesCard({ devices, recoverable }, onHaveCode) {
  const recover = () => makeRecoveryCode().catch(toastError);
  const replaceCode = () => ask({ title: t("devices.replaceSure"), confirm: t("devices.replace") }, makeRecoveryCode);
  const signOut = () =>
    ask({ title: t("devices.signOutSure"), confirm: t("devices.signOut") }, () =>
      api("DELETE", "me/devices").then(() => toast(t("devices.signedOut"))),
    );
  return card(
    t("devices.title"),
    null,
    h("p.muted", null, t("devices.count", { n: devices }), " ", t(recoverable ? "devices.recoverable" : "devices.unrecoverable")),
    button(t("devices.link"), () => linkAnother().catch(toastError), { icon: "device", kind: "primary", once: true }),
    button(t(recoverable ? "devices.replace" : "devices.makeRecovery"), recoverable ? replaceCode : recover, { once: true }),
    button(t("devices.haveCode"), onHaveCode),
    (devices > 1 || recoverable) && button(t("devices.signOut"), signOut, { kind: "quiet" }),
  );
}
