// A state has the clocks as they were when the server sent it, so a state that is read late shows
// too much time.

import { api } from "../lib/api.js";

/** @import { Session } from "./session.js" */

const TICK_MS = 250;
const STALL_MS = 1000;

/**
 * Fetches the clocks again whenever the page has stalled, or the socket was slow to answer.
 * @param {Session} session
 * @param {() => void} onChange
 */
export function keepClocksAccurate(session, onChange) {
  async function check() {
    const { state } = session;
    if (!state?.clock?.running || document.hidden) return;
    const askedAt = performance.now();
    /** @type {Wire.State | null} */
    // If this fails, the next connection brings fresh clocks.
    const fresh = await api("GET", `rooms/${state.room}`).catch(() => null);
    if (!fresh || fresh.seq !== session.state?.seq) return;
    // The server read the clocks after askedAt, so a player never sees more time than they have.
    session.state = { ...session.state, clock: fresh.clock };
    session.stateAt = askedAt;
    onChange();
  }

  // The delay lets the socket deliver the frames that have piled up.
  const checkSoon = () => setTimeout(check, TICK_MS);
  let tickedAt = Date.now(); // unlike performance.now(), this runs while a phone sleeps
  setInterval(() => {
    if (Date.now() - tickedAt > STALL_MS) checkSoon();
    tickedAt = Date.now();
  }, TICK_MS);
  session.socket.onSlowAnswer = checkSoon;
}
