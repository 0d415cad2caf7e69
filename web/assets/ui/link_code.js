import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { shareURL } from "../lib/links.js";
import { linkToCopy } from "./share.js";
import { openMenu } from "./shell.js";

/**
 * Shows the code that links another device to a player.
 * @param {string} title
 * @param {Wire.DeviceCode} link
 */
export const showLink = (title, { code, url = "", qr }) =>
  openMenu(
    title,
    h(".link-code", null, h("img.qr", { src: qr, alt: t("share.qr"), width: 176, height: 176 }), h("b.code", null, code)),
    h("p", null, t("devices.linkHow", { address: shareURL("").replace(/^https?:\/\/|\/$/g, "") })),
    linkToCopy(t("devices.linkLabel"), url),
  );
