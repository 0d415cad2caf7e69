// Keeps a copy of the player's token in a cookie, which outlasts the storage that Safari erases
// after a week.

import { me } from "./identity.js";
import { browserStorage } from "./storage.js";
import { timeout } from "./timeout.js";

const PATH = "api/screens/secret";

/**
 * Restores the player's token from its backup cookie, if storage has none. It rejects if the
 * request fails, because carrying on would make a new token that replaces the old token for good.
 */
export async function restoreSecret() {
  if (browserStorage.get("token")) return;
  const response = await fetch(PATH, { signal: timeout() });
  if (!response.ok) throw new Error("the secret could not be restored");
  const { token } = await response.json();
  if (token && !browserStorage.get("token")) browserStorage.set("token", token);
}

/**
 * Renews the cookie that backs up the player's token: once a day, and whenever the token has
 * changed.
 * @returns {Promise<Wire.Error | null>} the error, if the server answers 403
 */
export async function keepSecret() {
  const stamp = `${new Date().toDateString()} ${me.token.slice(0, 6)}`;
  if (browserStorage.get("secretKept") === stamp) return null;
  const request = { method: "PUT", headers: { Authorization: `Bearer ${me.token}` }, keepalive: true };
  const response = await fetch(PATH, request).catch(() => null); // the next page tries again
  if (response?.ok) browserStorage.set("secretKept", stamp);
  return response?.status === 403 ? response.json().catch(() => null) : null;
}
