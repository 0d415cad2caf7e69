// Going to another page. Only a room and the wall may be shown in a frame of another site, so from
// a frame the other pages open in a new tab.

const isFramed = () => window.top !== window.self;

/** Has every link open in a new tab, if this page is in a frame. */
export function keepLinksOutOfFrame() {
  if (isFramed()) document.querySelector("base")?.setAttribute("target", "_blank");
}

/** @param {string} path @param {"assign" | "replace"} method */
function navigate(path, method) {
  const url = new URL(path, document.baseURI).href;
  const isRoom = /\/r\/\w+(\?|$)/.test(url);
  if (isFramed() && !isRoom) window.open(url);
  else location[method](url);
}

/** Opens a page, from which Back leads here. @param {string} path */
export const goTo = (path) => navigate(path, "assign");

/** Opens a page in place of this one, so that Back skips this one. @param {string} path */
export const goInstead = (path) => navigate(path, "replace");
