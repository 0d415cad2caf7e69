// Saving a file. In an iPhone's Home Screen app a download covers the page and leaves no way back,
// so there the file goes to the share sheet.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button } from "./controls.js";
import { closeDialog, openMenu, toast, toastError } from "./shell.js";

/** @import { Child } from "../lib/dom.js" */

const isHomeScreenApp = () => Reflect.get(navigator, "standalone") === true;
const usesShareSheet = () => isHomeScreenApp() && "canShare" in navigator;

/** Plain http has no share sheet. A new window then at least has a button that closes it. */
const linkTarget = () => (isHomeScreenApp() ? "_blank" : "_self");

/** @param {File} file */
async function share(file) {
  try {
    await navigator.share({ files: [file] });
    closeDialog();
  } catch (error) {
    const { name } = /** @type {Error} */ (error);
    // A browser shares only just after a tap, so a file that was slow to come needs a second tap.
    if (name === "NotAllowedError")
      openMenu(
        file.name,
        button(t("app.save"), () => share(file), { icon: "share", kind: "primary" }),
      );
    else if (name !== "AbortError") toast(t("share.failed"));
  }
}

/** @param {Blob} content @param {string} name */
export async function saveFile(content, name) {
  if (usesShareSheet()) return share(new File([content], name, { type: content.type }));
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name, target: linkTarget() }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Fetches a file and saves it, under the name that the server gives or else the one in the path.
 * @param {string} path
 * @param {RequestInit} [request]
 */
export async function fetchAndSave(path, request) {
  const response = await fetch(path, request);
  if (!response.ok) throw await response.json();
  const given = /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
  await saveFile(await response.blob(), given ?? path.replace(/.*\/|\?.*/g, ""));
}

/**
 * A link that saves a file of the server's.
 * @param {string} selector for h(), such as "a.button"
 * @param {string} path
 * @param {...Child} label
 */
export function downloadLink(selector, path, ...label) {
  /** @param {Event} event */
  const onclick = (event) => {
    if (!usesShareSheet()) return;
    event.preventDefault();
    fetchAndSave(path).catch(toastError);
  };
  return h(selector, { href: path, download: true, target: linkTarget(), onclick }, label);
}
