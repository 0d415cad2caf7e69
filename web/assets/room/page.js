// All that a room's page remembers besides what the server has sent, which is in its Session.

/**
 * @typedef {object} Page
 * @property {{ kind: "arrival" | "start" | "win", game: string } | null} moment is being celebrated over the board
 * @property {import("./change.js").News | null} news is told until the game moves on
 * @property {Set<Wire.OfferKind>} turnedDown has the offers that may not be made again in this position
 * @property {Wire.State | null} lingering is a finished game whose buttons stay a moment, for a tap that is on its way
 * @property {{ isStale: (change: import("./change.js").Change) => boolean, close: () => unknown } | null} question is the last asked
 * @property {{ position: string, cell: number, besideOffer: boolean } | null} aim is the cell that a first touch has picked
 * @property {{ gameID: string, board: string, cell: number } | null} hint
 * @property {string} knownRules names the rules under which this page has moved, which need not be shown first again
 * @property {Wire.Game | null} record is a finished game's, which names any player who has left since
 * @property {Wire.Chat[]} unread has the lines that came while the chat was off the screen
 * @property {{ key: number, text: string, across: number }[]} floating has the reactions that are drifting over the board
 * @property {number} chatCount counts the lines of chat, to give each a key
 * @property {boolean} offersBot is set once a quick match has been waited for a while
 * @property {boolean} isSecondTab is set if another tab of this browser has the same seat
 * @property {boolean} wasOffline
 * @property {string} modeName
 * @property {import("./mode.js").Mode | null} mode
 * @property {import("../lib/feed.js").Feed<Wire.PlaceScreen> | null} placeFeed
 * @property {Map<string, number>} timers has the id of each running timer, by its purpose
 */

/** @type {Page} */
export const page = {
  moment: null,
  news: null,
  turnedDown: new Set(),
  lingering: null,
  question: null,
  aim: null,
  hint: null,
  knownRules: "",
  record: null,
  unread: [],
  floating: [],
  chatCount: 0,
  offersBot: false,
  isSecondTab: false,
  wasOffline: false,
  modeName: "",
  mode: null,
  placeFeed: null,
  timers: new Map(),
};

/** Starts the timer for a purpose, in place of any that runs. @param {string} purpose @param {number} ms @param {() => void} then */
export function setTimer(purpose, ms, then) {
  clearTimer(purpose);
  page.timers.set(purpose, setTimeout(then, ms));
}

/** @param {string} purpose */
export function clearTimer(purpose) {
  clearTimeout(page.timers.get(purpose));
  page.timers.delete(purpose);
}
