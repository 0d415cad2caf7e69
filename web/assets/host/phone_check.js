// The card on which the host finds out whether phones can connect, and what to try if they cannot.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { language, t } from "../lib/i18n.js";
import { hostToken } from "../lib/identity.js";
import { isOffNetwork, shareURL } from "../lib/links.js";
import { button, card, chips } from "../ui/controls.js";
import { linkToShare, qrCode } from "../ui/share.js";
import { andRedraw, redraw, toastError } from "../ui/shell.js";

/** How long to wait for a phone, before the cures are shown unasked. */
const PATIENCE_MS = 25_000;

/** @type {{ feed: Feed<Wire.ReachScreen> | null, hasWaited: boolean, hasAsked: boolean }} */
const check = { feed: null, hasWaited: false, hasAsked: false };

/** Starts waiting for a phone, unless that has begun. Call it once the host has signed in. */
export function awaitPhone() {
  if (check.feed) return;
  check.feed = new Feed("reach", redraw, () => ({ token: hostToken() }));
  setTimeout(
    andRedraw(() => Object.assign(check, { hasWaited: true })),
    PATIENCE_MS,
  );
}

/** Returns when a phone got through at the address that is in the QR code now, or else null. */
export function arrivalTime() {
  const arrivedMS = check.feed?.latest?.arrived_ms;
  return arrivedMS ? new Date(arrivedMS) : null;
}

/** @param {boolean} isEveningOn if so, guests may well have come without scanning this code */
export function phoneCheck(isEveningOn) {
  const [reach, arrived] = [check.feed?.latest, arrivalTime()];
  const showsCures = check.hasAsked || (check.hasWaited && !arrived && !isEveningOn);
  const askForCures = andRedraw(() => Object.assign(check, { hasAsked: true }));
  return card(
    t(arrived ? "reach.arrived" : "reach.scan"),
    { key: "phone", class: "phone-check", "data-arrived": Boolean(arrived) },
    qrCode("../screens/trial-qr.png"),
    h("p.verdict", { role: "status", class: isOffNetwork() && "problem" }, verdict(arrived)),
    showsCures && reach?.addresses && reach.addresses.length > 1 && addressChoice(reach.addresses),
    linkToShare(t("invite.link"), shareURL("")),
    reach && (showsCures ? cures(reach) : button(t("reach.trouble"), askForCures, { kind: "quiet" })),
  );
}

/** @param {Date | null} arrived */
function verdict(arrived) {
  if (arrived) return t("reach.arrivedAt", { time: arrived.toLocaleTimeString(language(), { timeStyle: "short" }) });
  return t(isOffNetwork() ? "reach.offNetwork" : "reach.waiting");
}

/**
 * What to try when no phone gets through, the likeliest cause first.
 * @param {Wire.ReachScreen} reach
 */
function cures({ system, addresses = [] }) {
  /** @param {string} title @param {...import("../lib/dom.js").Child} how */
  const cure = (title, ...how) => h("li", { key: title }, h("b", null, title), ...how);
  const firewall = system === "windows" || system === "darwin" ? system : "other";
  const { port, protocol } = new URL(shareURL(""));
  return h(
    ".cures",
    null,
    h("h3", null, t("reach.cures")),
    h(
      "ol",
      null,
      cure(t("reach.wifi"), h("p", null, t("reach.wifiHow"))),
      cure(
        t("reach.firewall"),
        h("p", null, t(`reach.firewall.${firewall}`, { port: port || (protocol === "https:" ? 443 : 80) })),
      ),
      addresses.length > 1 && cure(t("reach.address"), h("p", null, t("reach.addressHow"))),
      cure(t("reach.isolation"), h("p", null, t("reach.isolationHow"))),
    ),
  );
}

/** @param {Wire.Address[]} addresses */
function addressChoice(addresses) {
  const networks = new Map(addresses.map(({ host, network }) => [host, network]));
  return chips("address", t("reach.addresses"), [...networks.keys()], {
    chosen: shareURL("").replace(/^http:\/\/|\/$/g, ""),
    label: (host) => `${networks.get(host)} · ${host}`,
    onChoose: (host) => api("POST", "../screens/address", { host }, hostToken()).catch(toastError),
  });
}
