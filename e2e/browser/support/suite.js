import { after, test } from "node:test";
import { launch, pair, person } from "./browser.js";
import { Server } from "./server.js";

/** Each is launched when it is first needed. */
const browsers = new Map();
after(() => Promise.all([...browsers.values()].map((browser) => browser.close())));

function define(backForwardCache, name, run, flags) {
  test(name, { timeout: 240_000 }, async (t) => {
    if (!browsers.has(backForwardCache)) browsers.set(backForwardCache, await launch({ backForwardCache }));
    const browser = browsers.get(backForwardCache);
    const server = await Server.start(t, ...flags);
    await run({
      t,
      server,
      person: (url, options) => person(t, browser, url, options),
      pair: (url, options) => pair(t, browser, url, options),
    });
  });
}

/** A test with a server of its own. */
export const scenario = (name, run, ...flags) => define(false, name, run, flags);

/** Runs a scenario with the back/forward cache on, and again with it off. */
export function scenarioWithBack(name, run) {
  define(true, `${name}, with the back/forward cache`, run, []);
  define(false, `${name}, without that cache`, run, []);
}
