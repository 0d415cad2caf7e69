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
    /**
     * Deletes the values whose names match, and returns them with their names.
     * @param {RegExp} pattern
     */
    takeAll(pattern) {
      try {
        const storage = open();
        const names = Array.from({ length: storage.length }, (_, index) => storage.key(index)?.split(/^tttd\./)[1] ?? "");
        const taken = names.filter((name) => pattern.test(name)).map((name) => ({ name, value: this.get(name) }));
        for (const { name } of taken) storage.removeItem(`tttd.${name}`);
        return taken;
      } catch {
        return [];
      }
    },
  };
}

export const browserStorage = safeStorage(() => localStorage);
export const tabStorage = safeStorage(() => sessionStorage);
