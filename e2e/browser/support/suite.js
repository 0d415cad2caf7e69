import { after, test } from "node:test";
import { Server } from "../../support/server.js";
import { launch } from "./browser.js";
import { People } from "./people.js";

/** Each is launched when it is first needed. */
const browsers = new Map();
after(() => Promise.all([...browsers.values()].map((browser) => browser.close())));

function define(full, name, run) {
  test(name, { timeout: 240_000 }, async (t) => {
    if (!browsers.has(full)) browsers.set(full, await launch({ full }));
    const people = new People(browsers.get(full));
    const server = await Server.start(t);
    try {
      await run({ t, server, backForwardCache: full, person: people.person, pair: people.pair });
      await people.assertNoProblems();
    } catch (error) {
      t.diagnostic(`screenshots and logs are in ${await people.leaveEvidence(name)}`);
      throw error;
    } finally {
      await people.leave();
    }
  });
}

/** A test with a server of its own. */
export const scenario = (name, run) => define(false, name, run);

export const scenarioInFullBrowser = (name, run) => define(true, name, run);

/** Runs a scenario with the back/forward cache on, and again with it off. */
export function scenarioWithBack(name, run) {
  define(true, `${name}, with the back/forward cache`, run);
  define(false, `${name}, without that cache`, run);
}
