// Keeps what a page reads from the HTTP API up to date without polling. The server pushes a digest
// of each followed route's answer, and the page reads the route again when the digest changes.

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

/**
 * Calls `read` for each followed API route whose digest (the server's hash of its answer) has
 * changed. The first digest counts as a change, as the page may have read the route earlier.
 */
function readWhatChanged() {
  for (const route of followed.values()) {
    const digest = feed?.latest?.digests.find(({ path }) => path === route.path)?.hash;
    if (!digest || digest === route.digest) continue;
    route.digest = digest;
    route.read(route.path);
  }
}

/**
 * Calls read whenever a route's answer changes. A function follows one route at a time, so this
 * replaces any route that read followed before.
 * @param {string} path after api/v1/, or "" to stop following
 * @param {Followed["read"]} read
 */
export function whenChanged(path, read) {
  if ((followed.get(read)?.path ?? "") === path) return;
  if (path) followed.set(read, { path, read });
  else followed.delete(read);
  if (feed) feed.follow();
  else feed = new Feed("changes", readWhatChanged, request);
}
