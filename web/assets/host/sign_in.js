// How a browser becomes the host's. The host's link has the token after its "#". The link with which
// tttd opens a browser has "#code=" and a code, which the server exchanges for the token once.

import { api } from "../lib/api.js";
import { hostToken } from "../lib/identity.js";

/**
 * Returns the token to try as the host's: the one that the page's address gives, or else the stored
 * one. It rejects if the server cannot be asked, and then leaves a code in the address for a reload.
 * @returns {Promise<string>}
 */
export async function findHostToken() {
  const fragment = location.hash.slice(1);
  const code = new URLSearchParams(fragment).get("code");
  const token = code === null ? fragment : await tokenFor(code);
  // The laptop may be on the projector, so no secret stays in the address bar.
  history.replaceState(null, "", location.pathname);
  return token || hostToken();
}

/** Returns "" for a code that has been used or has expired. @param {string} code */
const tokenFor = (code) =>
  api("POST", "../screens/sign-in", { code }).catch((error) => (error?.code === "not_found" ? "" : Promise.reject(error)));
