// URLs, and the codes in them. The page's <base> is the server's root, so relative URLs work under
// a sub-path and behind any proxy.

/** @param {string} path after api/ */
export const socketURL = (path) => new URL(`api/${path}`, document.baseURI).href.replace(/^http/, "ws");

/**
 * A link to give to another device. It starts from the server's address for invitations, if any,
 * as this page's own address, such as localhost, may not work there.
 * @param {string} path
 */
export const shareURL = (path) => new URL(path, document.documentElement.dataset.inviteBase || document.baseURI).href;

/** Whether a link from shareURL would lead a phone back to itself. */
export const isOffNetwork = () => /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(shareURL("")).hostname);

/** The last part of the page's path, still escaped: the code or id that the page is about. */
export const pageSubject = () => location.pathname.split("/").filter(Boolean).pop() ?? "";

/**
 * Finds a link code (8 characters) or a recovery code (20) in what somebody typed or pasted.
 * Returns "" if there is neither.
 * @param {string} typed
 */
export function deviceCodeIn(typed) {
  const code = (typed.normalize("NFKC").split("/me#")[1] ?? typed.normalize("NFKC")).replace(/[\s\p{Pd}\p{Cf}_ー−]/gu, "");
  return /^(\w{8}|\w{20})$/.test(code) ? code : "";
}

/**
 * Finds a room's or tournament's code in what somebody typed or pasted, which may be a link. Other
 * ways to spell a code are left to the server.
 * @param {string} typed
 */
export function codeIn(typed) {
  const text = typed.normalize("NFKC").trim();
  const link = /\/[rt]\/([\w-]{6,7})\b\/?(\?watch)?(?![\w/])/i.exec(text);
  return { code: link?.[1] ?? text.replaceAll(".", ""), watch: Boolean(link?.[2]) };
}

/** The code of the evening that this page belongs to, or "". The server puts it in the HTML. */
export const eveningOfPage = () => document.documentElement.dataset.evening ?? "";
