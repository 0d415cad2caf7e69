import { socketURL } from "./links.js";
import { Socket } from "./socket.js";

/**
 * Opens a Socket that is tied to the page's life. It tells the server when the page is hidden, and
 * checks the connection whenever the page wakes or the network changes.
 * @param {() => string} path returns the path after api/, and is called at each connection
 * @param {import("./socket.js").Listener} listener
 */
export function connect(path, listener) {
  const socket = new Socket(() => socketURL(path()), listener);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) socket.check();
    // If the socket is offline, the next connection sends `hidden` as it joins.
    socket.send({ type: "set_hidden", hidden: document.hidden }).catch(() => {});
  });
  for (const event of ["pageshow", "online", "offline"]) addEventListener(event, () => socket.check());
  // A page in the back/forward cache would keep its socket, and its player would seem to be there.
  addEventListener("pagehide", () => socket.suspend());
  return socket;
}
