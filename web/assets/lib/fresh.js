const EVERY_MS = 10_000;

/**
 * For a page with no feed of its own, on which a name may change: reads again now and then, and on coming back.
 * @param {() => unknown} read
 */
export function keepFresh(read) {
  const readIfSeen = () => document.hidden || read();
  document.addEventListener("visibilitychange", readIfSeen);
  setInterval(readIfSeen, EVERY_MS);
}
