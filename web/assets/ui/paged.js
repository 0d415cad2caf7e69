import { api } from "../lib/api.js";
import { whenChanged } from "../lib/changes.js";
import { h } from "../lib/dom.js";
import { explain, t } from "../lib/i18n.js";
import { button } from "./controls.js";
import { redraw } from "./shell.js";

const PAGE_SIZE = 10;

/**
 * A list from the API that grows a page at a time.
 * @template T
 */
export class PagedList {
  /** @type {T[] | null} */
  #items = null;
  #next = "";
  /** @type {unknown} */
  #problem = null;
  #requests = 0;
  #path;
  #key;
  #isFollowed = false;

  /** @param {string} path @param {string} key the answer's field for the items */
  constructor(path, key) {
    this.#path = path;
    this.#key = key;
  }

  /** Fetches again as many items as are shown, up to 100. */
  refresh = () => this.#load([], "", this.#shown());

  /** Keeps the items that are shown up to date, from here on. */
  follow() {
    this.#isFollowed = true;
    whenChanged(this.#pathWith(`limit=${this.#shown()}`), this.refresh);
  }

  get hasItems() {
    return Boolean(this.#items?.length);
  }

  /** @param {string} query */
  #pathWith = (query) => `${this.#path}${this.#path.includes("?") ? "&" : "?"}${query}`;

  #shown = () => Math.min(100, Math.max(PAGE_SIZE, this.#items?.length ?? 0));

  /** @param {T[]} kept @param {string} after @param {number} limit */
  async #load(kept, after, limit) {
    const request = ++this.#requests;
    try {
      /** @type {Record<string, T[]> & { next?: string }} */
      const page = await api("GET", this.#pathWith(`limit=${limit}&after=${after}`));
      if (request !== this.#requests) return;
      this.#items = [...kept, ...(page[this.#key] ?? [])];
      this.#next = page.next ?? "";
      this.#problem = null;
      if (this.#isFollowed) this.follow();
    } catch (error) {
      if (request === this.#requests) this.#problem = error;
    }
    redraw();
  }

  /** @param {(items: T[]) => import("../lib/dom.js").Child} draw */
  show(draw) {
    const items = this.#items;
    return [
      items ? draw(items) : !this.#problem && h("p.muted", null, t("app.loading")),
      this.#problem ? h("p.problem", { role: "alert" }, explain(this.#problem)) : null,
      items && this.#next && button(t("app.more"), () => this.#load(items, this.#next, PAGE_SIZE)),
    ];
  }
}
