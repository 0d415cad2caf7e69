import { socketURL } from "./links.js";
import { Socket } from "./socket.js";

/**
 * Opens a socket that tells the server when the page is hidden, and is checked whenever the page comes back to life.
 * @param {() => string} path after api/. It is asked again at each connection.
 * @param {import("./socket.js").Listener} listener
 */
export function connect(path, listener) {
  const socket = new Socket(() => socketURL(path()), listener);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) socket.check();
    socket.send({ type: "set_hidden", hidden: document.hidden }).catch(() => {}); // a new connection says so as it joins
  });
  for (const event of ["pageshow", "online", "offline"]) addEventListener(event, () => socket.check());
  // A page in the back/forward cache would keep its socket, and its player would seem to be there.
  addEventListener("pagehide", () => socket.suspend());
  return socket;
}
