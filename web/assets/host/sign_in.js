// How a browser becomes the host's. The host's link has the token after its "#". The link with
// which tttd opens a browser has "#code=" and a code, which the server exchanges for the token
// once.

import { api } from "../lib/api.js";
import { Feed } from "../lib/feed.js";
import { explain, t } from "../lib/i18n.js";
import { hostToken } from "../lib/identity.js";
import { browserStorage } from "../lib/storage.js";
import { deadEnd, failure, loading, redraw, showInstead } from "../ui/shell.js";

/** Returns "" for a code that has been used or has expired. @param {string} code */
const tokenFor = (code) =>
  api("POST", "../screens/sign-in", { code }).catch((error) => (error?.code === "not_found" ? "" : Promise.reject(error)));

/**
 * Returns the token to try as the host's: the one that the page's address gives, or else the stored
 * one. It rejects if the server cannot be asked, and then leaves the code in place for a reload.
 * @returns {Promise<string>}
 */
async function findHostToken() {
  const fragment = location.hash.slice(1);
  const code = new URLSearchParams(fragment).get("code");
  const token = code === null ? fragment : await tokenFor(code);
  // The laptop may be on the projector, so no secret stays in the address bar.
  history.replaceState(null, "", location.pathname);
  return token || hostToken();
}

/**
 * Signs the browser in as the host, and follows a screen that only the host may see. The token is
 * stored only once the server has accepted it.
 * @template {Wire.Screen} T
 */
export class HostFeed {
  /** It is null until there is a token to try. @type {Feed<T> | null} */
  #feed = null;

  /** @param {string} screen @param {() => void} [onSignedIn] is called with each frame */
  constructor(screen, onSignedIn) {
    let token = "";
    const update = () => {
      if (this.#feed?.connection === "online") {
        browserStorage.set("hostToken", token);
        onSignedIn?.();
      }
      redraw();
    };
    const signIn = async () => {
      token = await findHostToken();
      this.#feed?.follow();
      this.#feed ??= new Feed(screen, update, () => ({ token }));
    };
    const trySignIn = () => signIn().catch((error) => showInstead(() => failure("", error)));
    addEventListener("hashchange", trySignIn);
    trySignIn();
  }

  /**
   * Returns what `draw` makes of the newest frame, or else a spinner or a refusal.
   * @param {(frame: T, feed: Feed<T>) => import("../ui/shell.js").Screen} draw
   */
  screen(draw) {
    const feed = this.#feed;
    if (feed?.connection === "ended") return deadEnd(t("host.refused"), t("host.refusedDetail"));
    if (!feed?.latest) return loading(feed?.connection === "offline" ? explain(feed.refusal) : t("app.loading"));
    return draw(feed.latest, feed);
  }
}

/**
 * Tells the host that the server does not answer, or else returns "".
 * @param {Feed<Wire.Screen>} feed
 */
export function outageNote({ connection, refusal }) {
  if (connection !== "offline") return "";
  return refusal ? explain(refusal) : t("host.offline");
}
