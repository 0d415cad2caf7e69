// The player's progress: the bots that they have beaten, the games that they have learnt, and their
// puzzles. The server keeps it. The browser has a copy, so that a page can be drawn at once, and
// holds what is new until the server has it.

import { api } from "./api.js";
import { browserStorage } from "./storage.js";

/**
 * @typedef {object} Copy
 * @property {string} player whose progress it is, or "" until the server has said
 * @property {Omit<Wire.Progress, "type">} stored what the server had when it last answered
 * @property {string[]} unsent achievements that the server may not have
 */

const NOTHING = { achievements: [], puzzles: [], streak: 0 };
const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 60_000;

/** @returns {Copy} */
const read = () => JSON.parse(browserStorage.get("progress") || "null") ?? { player: "", stored: NOTHING, unsent: [] };

/** @param {Partial<Copy>} change */
const write = (change) => browserStorage.set("progress", JSON.stringify({ ...read(), ...change }));

/**
 * `isKnown` is set while the server has a name for the player. Until then nothing is sent, as the
 * server stores nothing about somebody who only looks. `isStale` asks for a reading.
 */
const link = { isKnown: false, isStale: false, onChange: () => {}, requests: Promise.resolve() };

/** A request that fails is made again, after a wait that doubles with each failure in a row. */
const retry = { waitMS: FIRST_RETRY_MS, timer: 0 };

export const progress = () => read().stored;

export function achievements() {
  const { stored, unsent } = read();
  return [...stored.achievements, ...unsent];
}

/** @param {string} name such as "beaten.gomoku.3" */
export function achieve(name) {
  if (achievements().includes(name)) return;
  write({ unsent: [...read().unsent, name] });
  refreshProgress();
}

/** Sends what is new and reads the rest, now or as soon as the server knows the player. */
export function refreshProgress() {
  link.isStale = !link.isKnown;
  if (link.isKnown) link.requests = link.requests.then(exchange);
  return link.requests;
}

async function exchange() {
  const { player, unsent } = read();
  const request =
    unsent.length > 0 ? api("POST", "../screens/progress", { achievements: unsent }) : api("GET", "../screens/progress");
  const stored = await request.catch(() => null);
  clearTimeout(retry.timer);
  if (!stored) {
    retry.timer = setTimeout(refreshProgress, retry.waitMS);
    retry.waitMS = Math.min(2 * retry.waitMS, LONGEST_RETRY_MS);
    return;
  }
  retry.waitMS = FIRST_RETRY_MS;
  if (read().player !== player) return;
  write({ stored, unsent: read().unsent.filter((name) => !unsent.includes(name)) });
  link.onChange();
}

/**
 * Notes who the server says that this browser is. After a link to another player, the copy is
 * replaced by theirs.
 * @param {Wire.MeScreen} frame
 * @param {() => void} onChange
 */
export function noteOwner({ player, name }, onChange) {
  const before = read();
  const hasChanged = before.player !== "" && before.player !== player;
  if (before.player !== player) write(hasChanged ? { player, stored: NOTHING } : { player });
  const isNewlyKnown = Boolean(name) && !link.isKnown;
  Object.assign(link, { isKnown: Boolean(name), onChange });
  if (hasChanged || (isNewlyKnown && (link.isStale || before.unsent.length > 0))) refreshProgress();
}

/** Forgets all that this browser has kept of a player who was erased or signed out. */
export const forgetProgress = () => browserStorage.takeAll(/^(progress|lastGame|puzzle)$/);

// Storage format 6 and earlier left progress to the browser, under these names.
for (const { name, value } of browserStorage.takeAll(/^(learnt$|beaten\.)/))
  for (const part of value.match(/[a-z]+|[1-8]/g) ?? []) achieve(`${name}.${part}`);
