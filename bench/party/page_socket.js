// Imitates, without a browser, the socket on which a real page follows its screens.

/** @import { Server } from "./server.js" */

/** The same interval as in web/assets/lib/feed.js. */
const PING_EVERY_MS = 20_000;

/**
 * Opens a page's socket, and follows the screens. Once every screen has sent a frame, it resolves
 * to a function that closes the socket. If the server closes the socket, the run ends.
 * @param {Server} server
 * @param {{ screen: string, query?: string, token?: string }[]} screens
 * @param {(frame: Wire.Frame) => void} [onFrame]
 * @returns {Promise<() => void>}
 */
export function openPage(server, screens, onFrame) {
  const awaited = new Set(screens.map(({ screen }) => `${screen}_screen`));
  return new Promise((resolve) => {
    const socket = server.follow("../screens", (frame) => {
      onFrame?.(frame);
      if (awaited.delete(frame.type) && awaited.size === 0) resolve(close);
    });
    socket.onopen = () => {
      for (const screen of screens) socket.send(JSON.stringify({ type: "follow", ...screen }));
    };
    const pinging = setInterval(() => socket.readyState === socket.OPEN && socket.send('{"type":"ping"}'), PING_EVERY_MS).unref();
    function close() {
      clearInterval(pinging);
      socket.onclose = null;
      socket.close();
    }
  });
}
