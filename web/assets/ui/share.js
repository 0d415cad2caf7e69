import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { shareURL } from "../lib/links.js";
import { button, iconButton } from "./controls.js";
import { toast } from "./shell.js";

/**
 * A link that can be read and selected, with a button that copies it.
 * @param {string} label
 * @param {string} url
 * @param {string} [kind] of the button
 * @param {import("../lib/dom.js").Child} [another] a second button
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
 * Like linkToCopy, with a button for the system's share sheet if the browser has one.
 * @param {string} label
 * @param {string} url
 * @param {string} [kind] of the button
 */
export const linkToShare = (label, url, kind = "") => fieldToShare(label, url, { url }, kind);

/** Like linkToShare, for a line of text. @param {string} label @param {string} text */
export const textToShare = (label, text) => fieldToShare(label, text, { text }, "primary");

/** @param {string} label @param {string} value @param {ShareData} shared @param {string} kind */
function fieldToShare(label, value, shared, kind) {
  if (!("share" in navigator)) return linkToCopy(label, value, kind);
  const share = () => navigator.share(shared).catch((error) => error.name === "AbortError" || toast(t("share.failed")));
  return linkToCopy(label, value, "", iconButton("share", t("share.send"), share, { kind }));
}

/**
 * Copies a field's text to the clipboard, and reports whether that worked. If not, the text is left
 * selected.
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

/**
 * A QR code that the server draws. The server ignores `to`, which only makes the browser fetch the
 * image again when invites lead to another address.
 * @param {string} path of the image, after api/v1/
 */
export function qrCode(path) {
  const src = `api/v1/${path}${path.includes("?") ? "&" : "?"}to=${encodeURIComponent(shareURL(""))}`;
  return h("img.qr", { src, alt: t("share.qr"), width: 132, height: 132 });
}
