// The token's copy in a cookie, which outlasts the storage that Safari erases after a week.

import { me } from "./identity.js";
import { browserStorage } from "./storage.js";

const PATH = "api/screens/secret";

/** It fails if the cookie cannot be asked for: a new token would then replace the old one for good. */
export async function restoreSecret() {
  if (browserStorage.get("token")) return;
  const response = await fetch(PATH);
  if (!response.ok) throw new Error("the secret could not be restored");
  const { token } = await response.json();
  if (token && !browserStorage.get("token")) browserStorage.set("token", token);
}

/** Renews the cookie once a day, and whenever the token is another. @returns {Promise<Wire.Error | null>} any refusal */
export async function keepSecret() {
  const stamp = `${new Date().toDateString()} ${me.token.slice(0, 6)}`;
  if (browserStorage.get("secretKept") === stamp) return null;
  const request = { method: "PUT", headers: { Authorization: `Bearer ${me.token}` }, keepalive: true };
  const response = await fetch(PATH, request).catch(() => null); // the next page tries again
  if (response?.ok) browserStorage.set("secretKept", stamp);
  return response?.status === 403 ? response.json().catch(() => null) : null;
}
