/**
 * Runs a page's script, by the page's name. All the scripts are in one bundle, where import()
 * fetches nothing, and only keeps a script from running on the other pages.
 * @type {Record<string, () => Promise<unknown>>}
 */
export const PAGES = {
  evening: () => import("./pages/evening.js"),
  home: () => import("./pages/home.js"),
  host: () => import("./pages/host.js"),
  leaderboard: () => import("./pages/leaderboard.js"),
  learn: () => import("./pages/learn.js"),
  me: () => import("./pages/me.js"),
  missing: () => import("./pages/missing.js"),
  organise: () => import("./pages/organise.js"),
  past: () => import("./pages/past.js"),
  player: () => import("./pages/player.js"),
  print: () => import("./pages/print.js"),
  puzzle: () => import("./pages/puzzle.js"),
  remote: () => import("./pages/remote.js"),
  replay: () => import("./pages/replay.js"),
  rival: () => import("./pages/rival.js"),
  room: () => import("./pages/room.js"),
  season: () => import("./pages/season.js"),
  tournament: () => import("./pages/tournament.js"),
  wall: () => import("./pages/wall.js"),
};
