// A frame gives the clocks as of when it was made. If it may have been read late, they are asked for again.

import { api } from "../lib/api.js";

/** @import { Session } from "./session.js" */

const TICK_MS = 250;
const STALL_MS = 1000;

/** @param {Session} session @param {() => void} onChange */
export function keepClocksAccurate(session, onChange) {
  async function check() {
    const { state } = session;
    if (!state?.clock?.running || document.hidden) return;
    const askedAt = performance.now();
    /** @type {Wire.State | null} */
    const fresh = await api("GET", `rooms/${state.room}`).catch(() => null); // a new socket brings them too
    if (!fresh || fresh.seq !== session.state?.seq) return;
    // They were read no earlier than this, so a player is never shown more time than they have.
    session.state = { ...session.state, clock: fresh.clock };
    session.stateAt = askedAt;
    onChange();
  }

  // The frames that have piled up come first.
  const checkSoon = () => setTimeout(check, TICK_MS);
  let tickedAt = Date.now(); // unlike performance.now(), it runs on while a phone sleeps
  setInterval(() => {
    if (Date.now() - tickedAt > STALL_MS) checkSoon();
    tickedAt = Date.now();
  }, TICK_MS);
  session.socket.onSlowAnswer = checkSoon;
}
