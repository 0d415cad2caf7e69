// The page's <base> is the server's root, so these work under a sub-path and behind any proxy.

/** @param {string} path after api/ */
export const socketURL = (path) => new URL(`api/${path}`, document.baseURI).href.replace(/^http/, "ws");

/**
 * A link for another device, to which this page's own address may be of no use.
 * @param {string} path
 */
export const shareURL = (path) => new URL(path, document.documentElement.dataset.inviteBase || document.baseURI).href;

/** The code or id that this page is about, still escaped. */
export const pageSubject = () => location.pathname.split("/").filter(Boolean).pop() ?? "";

/**
 * Finds a link code or a recovery code in what somebody typed or pasted, by its length.
 * @param {string} typed
 */
export function deviceCodeIn(typed) {
  const code = (typed.normalize("NFKC").split("/me#")[1] ?? typed.normalize("NFKC")).replace(/[\s\p{Pd}\p{Cf}_ー−]/gu, "");
  return /^(\w{8}|\w{20})$/.test(code) ? code : "";
}

/**
 * Finds the code in what somebody typed or pasted. The server knows its spellings.
 * @param {string} typed
 */
export function codeIn(typed) {
  const text = typed.normalize("NFKC").trim();
  const link = /\/[rt]\/([\w-]{6,7})\b\/?(\?watch)?(?![\w/])/i.exec(text);
  return { code: link?.[1] ?? text.replaceAll(".", ""), watch: Boolean(link?.[2]) };
}

/** The code of the evening that this page belongs to, or "". The server says so with the page. */
export const eveningOfPage = () => document.documentElement.dataset.evening ?? "";
