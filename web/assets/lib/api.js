import { me } from "./identity.js";
import { timeout } from "./timeout.js";

/**
 * Calls the HTTP API, and returns the answer. It rejects with the server's {@link Wire.Error}, or
 * with the network's error.
 * @template T
 * @param {"GET" | "POST" | "PATCH" | "DELETE"} method
 * @param {string} path after api/v1/
 * @param {unknown} [body]
 * @param {string} [token]
 * @returns {Promise<T>}
 */
export async function api(method, path, body, token = me.token) {
  const response = await fetch(`api/v1/${path}`, {
    method,
    headers: { Authorization: `Bearer ${token}` },
    body: body === undefined ? null : JSON.stringify(body),
    signal: timeout(),
  });
  const answer = response.status === 204 ? null : await response.json();
  if (!response.ok) throw answer;
  return answer;
}
