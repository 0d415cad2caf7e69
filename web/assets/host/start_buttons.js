// The card from which the host opens the wall, rehearses, and starts an evening.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { hostToken } from "../lib/identity.js";
import { goTo } from "../lib/navigation.js";
import { button, card } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { openMenu, toastError } from "../ui/shell.js";
import { USUAL_GAMES } from "./evening_form.js";
import { askToEnd } from "./step_buttons.js";

/** Long enough to see each of the usual games, and short enough to sit through. */
const REHEARSED_ARENA_MS = 3 * 60_000;

async function rehearse() {
  await api(
    "POST",
    "../screens/rehearsals",
    { name: t("rehearsal.name"), variants: USUAL_GAMES, duration_ms: REHEARSED_ARENA_MS },
    hostToken(),
  );
  goTo("remote");
}

/** Shows a QR code of the host's link, with which a phone becomes the remote. */
async function showHostCode() {
  /** @type {string} */
  const src = await api("GET", "../screens/host-qr", undefined, hostToken());
  openMenu(t("evening.usePhone"), h("p", null, t("evening.usePhoneHow")), h("img.qr.secret", { src, alt: t("share.qr") }));
}

/** @param {import("../lib/dom.js").Child} control @param {string} about */
const choice = (control, about) => h(".choice", null, control, h("small", null, about));

/**
 * @param {Wire.Evening | undefined} evening the one that is on
 * @param {boolean} isReady whether a phone has got through, so that these buttons come next
 */
export function startButtons(evening, isReady) {
  return card(
    t("evening.title"),
    { key: "start", "data-urgent": isReady || Boolean(evening) },
    choice(h("a.button.big", { href: "wall", target: "_blank" }, icon("screen"), t("host.openWall")), t("host.openWallHow")),
    evening ? backTo(evening) : beginnings(isReady),
    button(t("evening.usePhone"), () => showHostCode().catch(toastError), { icon: "device", kind: "quiet", once: true }),
  );
}

/** @param {boolean} isReady */
const beginnings = (isReady) => [
  choice(
    button(t("rehearsal.start"), () => rehearse().catch(toastError), { icon: "bot", kind: "big", once: true }),
    t("rehearsal.pitch"),
  ),
  choice(
    h("a.button.big", { href: "remote", class: isReady && "primary" }, icon("trophy"), t("evening.start")),
    t("evening.pitch"),
  ),
];

/** @param {Wire.Evening} evening */
const backTo = (evening) => [
  h("a.button.primary.big", { href: "remote" }, t(evening.rehearsal ? "rehearsal.back" : "evening.back")),
  evening.rehearsal && button(t("rehearsal.end"), () => askToEnd(evening)),
];
