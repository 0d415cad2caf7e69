import { Feed } from "./feed.js";

/**
 * Keeps shareURL() and the QR codes up to date, for a page that stays open while the laptop joins
 * another network or the host chooses another address.
 * @param {() => void} onChange
 */
export function followInviteAddress(onChange) {
  /** @type {Feed<Wire.InviteScreen>} */
  const feed = new Feed("invite", () => {
    if (feed.latest) document.documentElement.dataset.inviteBase = feed.latest.root;
    onChange();
  });
}
