import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, iconButton } from "./controls.js";
import { toast } from "./shell.js";

/**
 * A link that can be read and selected, with a button that copies it.
 * @param {string} label
 * @param {string} url
 * @param {string} [kind] of the button
 * @param {import("../lib/dom.js").Child} [another] button
 */
export function linkToCopy(label, url, kind, another) {
  const id = `link-${url.replace(/\W/g, "")}`;
  const field = () => /** @type {HTMLInputElement} */ (document.getElementById(id));
  return h(
    ".link-to-copy",
    null,
    h("label", { for: id }, label),
    h("input", { id, key: id, readonly: true, value: url, onfocus: () => field().select() }),
    button(t("share.copy"), async () => toast(t((await copy(field())) ? "share.copied" : "share.copyByHand")), {
      icon: "copy",
      kind,
    }),
    another,
  );
}

/**
 * The same for a link that is meant for others, with the system's share sheet where there is one.
 * @param {string} label
 * @param {string} url
 * @param {string} [kind] of the button
 */
export function linkToShare(label, url, kind = "") {
  if (!("share" in navigator)) return linkToCopy(label, url, kind);
  const share = () => navigator.share({ url }).catch((error) => error.name === "AbortError" || toast(t("share.failed")));
  return linkToCopy(label, url, "", iconButton("share", t("share.send"), share, { kind }));
}

/**
 * Reports whether the text really went to the clipboard. If not, it is left selected.
 * @param {HTMLInputElement} field
 */
async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain http has no navigator.clipboard, but still has the old command.
    const pressed = /** @type {HTMLElement | null} */ (document.activeElement);
    field.focus();
    field.setSelectionRange(0, field.value.length);
    const copied = document.execCommand("copy");
    if (copied) pressed?.focus();
    return copied;
  }
}

/** @param {string} path of the image, after api/v1/ */
export const qrCode = (path) => h("img.qr", { src: `api/v1/${path}`, alt: t("share.qr"), width: 132, height: 132 });
