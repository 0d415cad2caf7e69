import { after, before, test } from "node:test";
import { launch, pair, person } from "./browser.js";
import { Server } from "./server.js";

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

/** A test with a server of its own. */
export function scenario(name, run, ...flags) {
  test(name, { timeout: 240_000 }, async (t) => {
    const server = await Server.start(t, ...flags);
    await run({
      t,
      server,
      person: (url, options) => person(t, browser, url, options),
      pair: (url, options) => pair(t, browser, url, options),
    });
  });
}
