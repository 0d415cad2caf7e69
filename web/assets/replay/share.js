// Sharing a position: its picture, and the link that opens it.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { shareURL } from "../lib/links.js";
import { button } from "../ui/controls.js";
import { downloadLink } from "../ui/download.js";
import { icon } from "../ui/icons.js";
import { linkToCopy } from "../ui/share.js";
import { openMenu, toast } from "../ui/shell.js";

/** @param {string} id of a game @param {number} ply */
export async function shareGame(id, ply) {
  const picture = `api/v1/games/${id}/board.png?ply=${ply}`;
  const url = shareURL(`g/${id}?move=${ply}`);
  const sendPicture = () => send(file, url).catch((error) => error.name === "AbortError" || toast(t("share.failed")));
  // A browser shares only just after a tap, so the file is fetched before it.
  const file = "canShare" in navigator ? fetch(picture).then((response) => response.blob()) : null;
  file?.catch(() => {}); // a failure is reported at the tap
  openMenu(
    t("share.game"),
    h("img.shared", { src: picture, alt: t("share.picture"), width: 720, height: 720 }),
    file && button(t("share.sendPicture"), sendPicture, { icon: "share", kind: "primary", once: true }),
    downloadLink(file ? "a.button" : "a.button.primary", picture, icon("down"), t("share.savePicture")),
    linkToCopy(t("replay.link"), url),
  );
}

/** @param {Promise<Blob> | null} picture @param {string} url */
async function send(picture, url) {
  const withPicture = { url, files: [new File([(await picture) ?? ""], "tttd.png", { type: "image/png" })] };
  await navigator.share(navigator.canShare(withPicture) ? withPicture : { url });
}
