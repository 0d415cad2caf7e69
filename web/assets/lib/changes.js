// For what a page reads from the API: the server says when the answer has changed.

import { Feed } from "./feed.js";
import { me } from "./identity.js";

/** @typedef {{ path: string, read: (path: string) => unknown, digest?: string }} Followed */

/** @type {Map<Followed["read"], Followed>} */
const followed = new Map();
/** @type {Feed<Wire.ChangesScreen> | null} */
let feed = null;

const request = () => ({
  query: String(new URLSearchParams([...followed.values()].map(({ path }) => ["of", path]))),
  token: me.token,
});

/** The first digest counts as a change, as the page's own reading may be older. */
function readWhatChanged() {
  for (const route of followed.values()) {
    const digest = feed?.latest?.digests.find(({ path }) => path === route.path)?.hash;
    if (!digest || digest === route.digest) continue;
    route.digest = digest;
    route.read(route.path);
  }
}

/**
 * Has a function called whenever a route's answer changes, in place of any route that it followed before.
 * @param {string} path after api/v1/, or "" for none
 * @param {Followed["read"]} read
 */
export function whenChanged(path, read) {
  if ((followed.get(read)?.path ?? "") === path) return;
  if (path) followed.set(read, { path, read });
  else followed.delete(read);
  if (feed) feed.follow();
  else feed = new Feed("changes", readWhatChanged, request);
}
