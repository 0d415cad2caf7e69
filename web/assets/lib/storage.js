// localStorage and sessionStorage that never throw. A missing value is "". If the browser refuses
// storage, values last as long as the page does.

/** @param {() => Storage} open */
function safeStorage(open) {
  /** @type {Map<string, string>} */
  const fallback = new Map();
  return {
    /** @param {string} name */
    get(name) {
      try {
        return open().getItem(`tttd.${name}`) ?? fallback.get(name) ?? "";
      } catch {
        return fallback.get(name) ?? "";
      }
    },
    /** @param {string} name @param {string} value */
    set(name, value) {
      try {
        open().setItem(`tttd.${name}`, value);
      } catch {
        fallback.set(name, value);
      }
    },
  };
}

export const browserStorage = safeStorage(() => localStorage);
export const tabStorage = safeStorage(() => sessionStorage);
