import assert from "node:assert/strict";
import { mkdir, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { PATIENCE_MS } from "../../support/processes.js";
import { storageOf } from "../../support/storage.js";
import { sees } from "./browser.js";
import { inSources } from "./stack.js";

const FAILURES = fileURLToPath(new URL("../../../.tools/failures/", import.meta.url));

/** The people of one test, each in a browser context of their own. */
export class People {
  #browser;
  #all = [];
  #problems = new Set();

  constructor(browser) {
    this.#browser = browser;
  }

  /** Motion is off unless a test asks for it, as a click waits for an animation to end. */
  person = async (url, { name, isNew, prepare, ...options } = {}) => {
    const localStorage = Object.entries(storageOf({ name, isNew })).map(([name, value]) => ({ name, value }));
    const storageState = { origins: [{ origin: new URL(url).origin, localStorage }] };
    const context = await this.#browser.newContext({ locale: "en-GB", reducedMotion: "reduce", storageState, ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    this.#all.push({ context, log: this.#keepLog(page) });
    await prepare?.(page);
    await page.goto(url);
    // The language may come after the load event.
    await page.locator("main, [role=main]").waitFor({ state: "attached" });
    return page;
  };

  /** Seats two people, the opener first. */
  pair = async (url, options = {}) => {
    const ana = await this.person(url, { name: "Ana", ...options });
    await sees(ana, "Waiting for an opponent");
    const bo = await this.person(url, { name: "Bo", ...options });
    await bo.locator("ttt-board[data-status=playing]").waitFor();
    return [ana, bo];
  };

  #keepLog(page) {
    const log = [];
    page.on("framenavigated", (frame) => log.push(`page ${frame.url()}`));
    page.on("requestfailed", (request) => log.push(`failed ${request.url()}`));
    page.on("websocket", (socket) => {
      socket.on("framesent", ({ payload }) => log.push(`→ ${payload}`));
      socket.on("framereceived", ({ payload }) => log.push(`← ${payload}`));
    });
    page.on("pageerror", ({ stack }) => {
      log.push(stack);
      this.#problems.add(stack);
    });
    page.on("console", (message) => {
      log.push(message.text());
      if (/Content.Security.Policy/.test(message.text())) this.#problems.add(message.text());
    });
    return log;
  }

  /** A script error, or a breach of the security policy, fails a test. */
  async assertNoProblems() {
    assert.deepEqual(await Promise.all([...this.#problems].map(inSources)), []);
  }

  /** Saves each person's screen and log, and returns where. */
  async leaveEvidence(title) {
    const directory = FAILURES + title.replace(/\W+/g, "-");
    await mkdir(directory, { recursive: true });
    for (const [index, { context, log }] of this.#all.entries()) {
      await writeFile(`${directory}/${index + 1}.log`, log.join("\n"));
      const screenshot = context.pages()[0]?.screenshot({ path: `${directory}/${index + 1}.png`, timeout: 5000 });
      await screenshot?.catch(() => {}); // the page may be what is broken
    }
    return directory;
  }

  leave = () => Promise.all(this.#all.map(({ context }) => context.close()));
}
