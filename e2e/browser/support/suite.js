import { after, test } from "node:test";
import { launch, pair, person } from "./browser.js";
import { Server } from "./server.js";

/** Each is launched when it is first needed. */
const browsers = new Map();
after(() => Promise.all([...browsers.values()].map((browser) => browser.close())));

function define(full, name, run, flags) {
  test(name, { timeout: 240_000 }, async (t) => {
    if (!browsers.has(full)) browsers.set(full, await launch({ full }));
    const browser = browsers.get(full);
    const server = await Server.start(t, ...flags);
    await run({
      t,
      server,
      backForwardCache: full,
      person: (url, options) => person(t, browser, url, options),
      pair: (url, options) => pair(t, browser, url, options),
    });
  });
}

/** A test with a server of its own. */
export const scenario = (name, run, ...flags) => define(false, name, run, flags);

export const scenarioInFullBrowser = (name, run) => define(true, name, run, []);

/** Runs a scenario with the back/forward cache on, and again with it off. */
export function scenarioWithBack(name, run) {
  define(true, `${name}, with the back/forward cache`, run, []);
  define(false, `${name}, without that cache`, run, []);
}
