// What a room's page remembers, apart from what the server has sent, which is in the Session. Any
// module of the page may change it. reactions.js makes most of the changes that follow a new state.

/** @import { Change, News } from "./change.js" */

/**
 * @typedef {object} Page
 * @property {{ kind: "arrival" | "start" | "win", game: string } | null} moment the celebration
 *   that is shown over the board
 * @property {News | null} news shown until the game moves on
 * @property {Set<Wire.OfferKind>} turnedDown the offers that may not be made again in this position
 * @property {Wire.State | null} lingering a finished game whose buttons stay for a moment after the
 *   next game begins, to catch a late tap
 * @property {{ isStale: (change: Change) => boolean, close: () => unknown } | null} question the
 *   last dialog that questions.js opened
 * @property {{ position: string, cell: number, besideOffer: boolean } | null} aim the cell that a
 *   first touch has picked
 * @property {{ gameID: string, board: string, cell: number } | null} hint the last suggested move
 * @property {string} knownRules the rules under which the player last moved. Any other rule is
 *   shown above the buttons on a small screen.
 * @property {Wire.Game | null} record the finished game, fetched to name a player who has left
 * @property {Wire.Chat[]} unread the lines that came while the chat was off the screen
 * @property {"start" | "won" | "lost" | "drawn" | null} botSpeaksOf is set while a bot says a line
 * @property {number} chatCount how many lines have arrived, which gives each line a key
 * @property {boolean} offersBot set once the wait for a quick match has grown long
 * @property {boolean} isSecondTab set if another tab of this browser has the same seat
 * @property {boolean} wasOffline whether the socket was offline at the last change
 * @property {import("../lib/feed.js").Feed<Wire.PlaceScreen> | null} placeFeed follows the viewer's
 *   place in the room's tournament, if there is one
 * @property {Map<string, number>} timers each timer's id by its purpose, until it is cleared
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
  botSpeaksOf: null,
  chatCount: 0,
  offersBot: false,
  isSecondTab: false,
  wasOffline: false,
  placeFeed: null,
  timers: new Map(),
};

/**
 * Starts a timer, and cancels any earlier timer with the same purpose.
 * @param {string} purpose
 * @param {number} ms
 * @param {() => void} then
 */
export function setTimer(purpose, ms, then) {
  clearTimer(purpose);
  page.timers.set(purpose, setTimeout(then, ms));
}

/** @param {string} purpose */
export function clearTimer(purpose) {
  clearTimeout(page.timers.get(purpose));
  page.timers.delete(purpose);
}
